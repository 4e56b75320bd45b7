"""Runs a code.py of one's own on the emulated Pico."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from quadrille_tools.boards import Board
from quadrille_tools.bundle import ENTRY, files_in
from quadrille_tools.emulator.machine import ENDED, STARTED, Line, Machine
from quadrille_tools.emulator.wiring import on_pico
from quadrille_tools.errors import UserError


@dataclass(frozen=True)
class Run:
    lines: list[Line]  # timed from the start of code.py
    finished: bool  # False if time ran out

    @property
    def text(self) -> str:
        return "".join(line.text + "\n" for line in self.lines)

    @property
    def failed(self) -> bool:
        return "Traceback (most recent call last):" in self.text


def run_files(
    uf2: Path,
    files: Mapping[str, str | bytes] | Path,
    *,
    board: Board | None = None,
    seconds: float = 60,
) -> Run:
    """Make these files, or this folder, the drive, and run its code.py for at most `seconds`."""
    if isinstance(files, Path):
        files = {name: path.read_bytes() for name, path in files_in(files)}
    drive = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
    if ENTRY not in drive:
        raise UserError(f"there is no {ENTRY} to run. Add one.")
    with Machine(uf2, drive, board and on_pico(board)) as machine:
        machine.start_entry_point()
        seen = [line.text for line in machine.lines]
        first = len(seen) - seen[::-1].index(STARTED)
        start = machine.lines[first - 1].ms
        deadline = start + 1000 * seconds
        lines: list[Line] = []
        while machine.now < deadline:
            machine.step(deadline)
            for ms, text in machine.lines[first + len(lines) :]:
                if text == ENDED:
                    # CircuitPython starts its own message with an empty line.
                    return Run(lines[:-1] if lines and not lines[-1].text else lines, True)
                lines.append(Line(ms - start, text))
        return Run(lines, False)
