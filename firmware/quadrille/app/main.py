"""Starts the hardware and the shell, and reports whatever goes wrong with either."""

import json
import os
import time

import supervisor

from quadrille import loader
from quadrille.app.shell.loop import Shell
from quadrille.app.shell.screen import Route
from quadrille.display.canvas import Canvas
from quadrille.games import exists
from quadrille.views.fonts import SMALL
from quadrille.views.shapes import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from quadrille.app.shell.loop import Recipe
    from quadrille.app.touch.finger import Finger
    from quadrille.hardware import Section
    from quadrille.hardware.handheld import Handheld

_OWN_GAMES = "/games"


# Each of these is a function so that nothing refers to the code that it loads, once it returns.


def _add_own_games() -> None:
    with loader.Briefly():
        from quadrille.games.own import add_games_in

        add_games_in(_OWN_GAMES)


def _assemble(config: "Section") -> "Handheld":
    with loader.Briefly():
        from quadrille.hardware.set_up.assembly import assemble

        return assemble(config)


def _load_routes() -> "Callable[[Shell], Recipe]":
    from .routes import recipe  # the loader drops it while a board is up

    return recipe


def _resume(shell: Shell) -> None:
    from .play.starting import routes_to_game

    shell.start_over(routes_to_game(shell.store, shell.store.current))
    loader.note_the_screen()  # or the game's code would be forgotten as an extra


class Firmware:
    _finger: "Finger | None" = None

    def __init__(self, config: "Section") -> None:
        self._config = config
        self.handheld: Handheld | None = None
        self.canvas: Canvas | None = None
        self.wants_restart = False  # is that why `run` has ended?
        self.shell: Shell | None = None  # None while a fault is shown

    def run(self) -> "Iterator[int]":
        """The main loop, a turn at a time. Yields how many milliseconds to sleep."""
        try:
            self.handheld = handheld = _assemble(self._config)
            # Its buffers come first, before the heap is cut up.
            if handheld.touch and not handheld.fault:
                from .touch.finger import Finger

                self._finger = Finger(handheld, handheld.touch)
            self.canvas = canvas = self._finger.canvas if self._finger else Canvas(handheld.panel)
        except Exception as error:
            from .shell.fault import report_set_up

            report_set_up(None, "display", error)
            return
        if handheld.fault:
            from .shell.fault import report_set_up

            report_set_up(canvas, *handheld.fault)
            while True:  # ending would let CircuitPython's console replace the message
                yield 100
        # The board's data has done its job, and would hold a kilobyte or two.
        self._config = {key: self._config.get(key) for key in ("seed", "trace", "test_card")}
        loader.note_the_start()
        first_run = True
        while not self.wants_restart:
            try:
                yield from self._run_shell(handheld, canvas, first_run)
            except Exception as error:
                self._report(canvas, error)
                handheld.panel.light(100)
                events = handheld.buttons.events
                events.clear()
                while not (events and events.pop(0)[1]):  # until a button goes down
                    yield 20
                    handheld.buttons.poll()
                    if handheld.drive:
                        handheld.drive.computer_has_come()  # nvm is up to date already
            first_run = False

    def _report(self, canvas: Canvas, error: Exception) -> None:
        try:
            # Let go of the game first: the error may be a lack of memory.
            store = self.shell.store if self.shell else None
            saved, self.shell = not self.shell or self.shell.give_up(), None
            canvas.sign = ""
            from .shell.fault import report_crash

            if store:
                store.set_sign = None  # or it would be drawn over the report
            report_crash(canvas, error, saved, store)
        except MemoryError:  # so say it with the code that is loaded already
            self.shell = None
            canvas.painter.forget()
            loader.forget_everything()
            print("Pocket Quadrille: Out of memory.")
            try:
                canvas.show([canvas.backdrop, text("Out of memory. Press a button.", SMALL, 2, 2)])
            except MemoryError:
                pass  # the console has it

    def _run_shell(self, handheld: "Handheld", canvas: Canvas, first_run: bool) -> "Iterator[int]":
        seed = self._config["seed"]
        if seed is None:
            seed = int.from_bytes(os.urandom(3), "little")
        self.shell = shell = Shell(handheld, canvas, seed, _load_routes)
        wants_the_menu = shell.keys.discard()  # the way out of a game that hangs
        if first_run and self._config["test_card"]:
            shell.push(Route("wiring_test"))
        elif first_run and shell.store.current and not wants_the_menu:
            _resume(shell)  # not after a crash, when it might only crash again
        if finger := self._finger:
            finger.begin(shell, first_run)
        trace = None
        if self._config["trace"]:
            from .shell.trace import Trace

            trace = Trace(shell, self._config["trace"] == "labels")
        while True:
            try:
                pause = shell.step()
                if finger:
                    finger.keep_up(shell)
                if trace:
                    trace.report(pause)
                yield pause
            except MemoryError:
                if shell.recover():
                    continue
                # A restart that follows no press would only come again.
                if not (shell.keys.presses and shell.prepare_to_restart()):
                    raise
                self.wants_restart = True
                return


def main(board_file: str) -> None:
    try:
        with open(board_file) as file:
            firmware = Firmware(json.load(file))
    except (OSError, ValueError) as error:
        print(f"Pocket Quadrille cannot read {board_file} ({error}). Run `quadrille flash` again.")
        return
    if exists(_OWN_GAMES) and os.stat(_OWN_GAMES)[0] & 0x4000:  # it is a folder
        _add_own_games()
    try:
        turns = firmware.run()
        for _ in turns:
            if firmware.shell:
                print("quadrille: ready")  # `quadrille flash` waits for this
                break
            time.sleep(0.02)  # a fault is shown
        for pause in turns:
            if pause:
                time.sleep(pause / 1000)
        if firmware.wants_restart:
            print("quadrille: restarting")
            supervisor.reload()
    finally:  # as on Ctrl-C, or when a file is saved on the drive
        if firmware.shell:
            firmware.shell.store.save_now()
        if firmware.handheld:
            firmware.handheld.panel.release()
        if firmware.handheld and firmware.handheld.drive:
            firmware.handheld.drive.before_ending()
