"""The names that CircuitPython and its drivers have of their own, for shorten.py."""

import array
import builtins
import io
import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from quadrille_sim.microcontrollers import microcontroller
from quadrille_tools.boards.schema import DRIVERS

_DEFINED = re.compile(r"^\s*(?:def |class )(\w+)|^\s*(\w+): ", re.MULTILINE)
_TYPES = (str, bytearray, list, dict, set, int, range, slice, array.array, io.FileIO)
_STANDARD = "modules implementation mem_free mem_alloc collect crc32 pack_into load loads send args"


def _stubs(module: str) -> str:
    folder = Path(str(distribution("circuitpython-stubs").locate_file(module + "-stubs")))
    text = "".join(path.read_text("utf-8") for path in sorted(folder.rglob("*.pyi")))
    return re.sub(r'(?s)""".*?"""', "", text)


@cache
def in_flash() -> list[str]:
    """Names that most builds hold in flash, so that using one takes no heap.

    Those that even a small board has come first, and among equals the shortest.
    """
    pico, small = (microcontroller(board).modules for board in ("raspberry_pi_pico_w", "pybadge"))
    pico &= microcontroller("raspberry_pi_pico").modules
    found = sorted(
        (module not in small, len(name), name)
        for module in pico
        for match in _DEFINED.findall(_stubs(module))
        for name in match
        if name and not name.startswith("_")
    )
    return list(dict.fromkeys(name for _, _, name in found))


@cache
def foreign() -> frozenset[str]:
    """Every name that the firmware might use on something that is not its own."""
    libraries = {driver.distribution: driver.module + ".py" for driver in DRIVERS.values()}
    libraries["adafruit-circuitpython-seesaw"] = "adafruit_seesaw/seesaw.py"
    texts = [_stubs(module) for module in microcontroller("raspberry_pi_pico").modules]
    for package, file in libraries.items():
        source = Path(str(distribution(package).locate_file(file))).read_text("utf-8")
        texts.append(re.sub(r'(?s)""".*?"""|#[^\n]*', "", source))
    words = re.findall(r"\w+", " ".join([*texts, _STANDARD]))
    return frozenset([*words, *dir(builtins), *(name for kind in _TYPES for name in dir(kind))])
