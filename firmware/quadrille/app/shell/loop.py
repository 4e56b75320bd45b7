"""The main loop's one step: an event in, a slice of work, the picture out, then the save."""

import gc

from quadrille import loader
from quadrille.app.shell.keys import BACK, Keys
from quadrille.app.shell.preferences import ASLEEP, Preferences
from quadrille.app.shell.screen import WAITING, WORKING, Route, Screen
from quadrille.hardware import clock
from quadrille.loader import const
from quadrille.saves.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from quadrille.app.shell.job import Job
    from quadrille.app.shell.pointer import Touch
    from quadrille.display.canvas import Canvas
    from quadrille.hardware.handheld import Handheld

    Recipe = tuple[Callable[..., Screen], dict[str, Any]]  # a class, and its arguments
    Routes = Callable[[], Callable[["Shell"], Recipe]]

_MOST_SHORTAGES = const(4)  # in a row. The last of them leaves the computer no search at all
_JUST_PRESSED_MS = const(1000)  # for so long after a press, nobody is reaching for the lead


class Shell:
    def __init__(self, handheld: "Handheld", canvas: "Canvas", seed: int, routes: "Routes") -> None:
        """`routes` loads the function that says how to make the screen of the top route."""
        self.canvas, self.seed, self.buzzer = canvas, seed, handheld.buzzer
        self.font, self._load_routes, self.react = canvas.layout.font, routes, handheld.react
        self.keys = Keys(handheld.buttons)
        with loader.Briefly():
            from .roles import plan_keys

            plan_keys(self.keys)
        self.store = Store(handheld.memory, handheld.memory_wears, handheld.drive)
        self.store.set_sign = canvas.set_sign
        self.preferences = Preferences(self.store, handheld, canvas)
        self.routes = [Route("games")]  # a stack: the last is on screen
        self.screen = self._blank = Screen(self)  # which stands in between screens
        self.job: Job | None = None
        self._result: object = None  # for the screen, once it is ready
        self.stale = False  # does the screen need drawing?
        self._presses = 0
        self._save_had_failed = False
        self._games_met: set[str] = set()
        self.held_over: str | Touch | None = None  # for a screen that is on its way back
        self._active = clock.now()  # when something last happened
        self._pressed: int | None = None  # when a button last acted, if that was only just now
        canvas.after_send = handheld.buttons.poll
        self.rebuild()

    # Screens change at the top of the loop, since an import needs most of the stack.

    def rebuild(self) -> None:
        """Build the top route's screen afresh."""
        self._changing = self.stale = True
        self.resting = False  # is all done until the next press?

    def start_over(self, routes: list[Route], result: object = None) -> None:
        self.routes, self._result = routes, result
        self.rebuild()

    def push(self, route: Route) -> None:
        self.start_over(self.routes + [route])

    def replace(self, route: Route) -> None:
        self.start_over(self.routes[:-1] + [route])

    def pop(self, result: object = None) -> None:
        self.start_over(self.routes[:-1], result)

    def run(self, job: "Job") -> None:
        """Start a search, which takes the screen's place if the heap has no room for both."""
        self.job = job
        job.aside = job.searches and self.is_short_of_heap()

    def is_short_of_heap(self) -> bool:
        return self.routes[-1].shortages > 0 or not loader.room_to_search()

    def is_ready(self) -> bool:
        """Is the top route's own screen up, with its game replayed?"""
        mode = self.routes[-1].mode
        return not self._changing and (not mode or mode.ready)

    def _drop_screen(self) -> None:
        self.screen.leave()
        self.screen = self._blank
        loader.forget_screen()
        is_a_lesson = self.routes[-1].screen == "lesson"
        if not loader.has_room(loader.FOR_A_LESSON if is_a_lesson else loader.TO_SPARE):
            self.canvas.painter.forget()
            for route in self.routes[:-1]:
                route.mode = None

    def recover(self) -> bool:
        """The one answer to a MemoryError: drop everything, and rebuild from the route.

        False if it is time to restart.
        """
        route = self.routes[-1]
        route.shortages += 1
        if self.job and not self._changing:
            self._result = self.job.asked_by
        self.rebuild()
        self._let_go()
        if self.store.failed:
            self.store.save_now()
        print("quadrille: short of memory", route.shortages)
        # Only a restart clears the names that other games have left. That is better than a weaker
        # move, if it leads back here.
        fields = route.fields
        is_latest = route.screen == "play" and not (fields.get("past") or "store" in fields)
        if is_latest and route.shortages > 1 and len(self._games_met) > 1 and self.store.save_now():
            return False
        return route.shortages <= _MOST_SHORTAGES

    def prepare_to_restart(self) -> bool:
        """True if all is saved. A saved game that was still being opened comes up afterwards."""
        route = self.routes[-1]
        if route.screen == "play" and list(route.fields) == ["name"] and not self.store.current:
            self.store.open(route.fields["name"])
        return self.give_up()

    def give_up(self) -> bool:
        """After a crash: free the heap, and save. True if all is saved."""
        self._let_go()
        del self.routes[1:]  # they may hold past games
        return self.store.save_now()

    def _let_go(self) -> None:
        """Of all but the routes and the saves."""
        self.screen, self.job = self._blank, None
        for route in self.routes:
            route.mode = None  # a move may be half made
        self.canvas.clear()
        self.canvas.painter.forget()
        loader.forget_everything()

    def tap(self, x: int, y: int) -> None:
        """For a front end with a mouse: a pixel of the panel. pointer.py can drag too."""
        from .pointer import touch

        touch(self, x - self.canvas.inset, y - self.canvas.inset).lift()
        self.resting = False

    def sound(self, tune: str) -> None:
        """By its name in hardware/tunes.py."""
        if self.buzzer and self.preferences.get("sound") == "on":
            self.buzzer.play(tune)

    def step(self) -> int:
        """Returns how many milliseconds the caller may sleep.

        It calls the screen itself, with no helper between: the stack is only about 15 calls deep.
        Screens are dropped first of all. Later, this call's own leftovers could keep one alive.
        """
        if self._changing:
            self.job = None
            self._drop_screen()
            self._changing = False
            if name := self.routes[-1].fields.get("name"):
                self._games_met.add(name)
            make, fields = self._load_routes()(self)
            self.screen = make(self, **fields)
            loader.note_the_screen()
        elif self.job and self.job.aside and self.screen is not self.job:
            self._step_aside(self.job)
        elif self._result is None and (event := self._next_event()):
            id = event if isinstance(event, str) else event.id_on(self.screen)
            # If memory runs out, Back is tried again. Other keys need a cursor, which is then lost.
            self.held_over = BACK if id == BACK else None
            if id is not None:
                self.screen.act(id)
            self.held_over, self.stale = None, True
        if self._result is not None and self.is_ready():
            result, self._result, self.stale = self._result, None, True
            self.screen.resume(result)
            if not self.job:
                self._forgive_shortages()
        state = WORKING if self.stale else self.screen.tick()
        if self.job and not self.stale:
            state = self._work(self.job)
        if self.stale and not self._changing:
            self.stale = False
            self.screen.draw()
            if self.routes[-1].mode and self.is_ready():
                loader.let_the_name_table_grow()
        store = self.store
        if self._pressed is not None and clock.since(self._pressed) > _JUST_PRESSED_MS:
            self._pressed = None
        if store.drive and store.drive.computer_has_come():
            store.meet_computer()
        if self.keys.presses:  # start-up writes nothing; what it does can be done again
            store.flush(self._pressed is not None)
        if store.failed and not self._save_had_failed:  # most likely for lack of heap
            self.recover()
            self._forgive_shortages()
        self._save_had_failed = store.failed
        sign = "Unsaved" if store.pending and self.keys.presses else ""
        if sign != self.canvas.sign:
            self.canvas.set_sign(sign)
        sounding = self.buzzer and self.buzzer.tick()
        if state or self.job or self._changing or self.held_over:
            self.preferences.wake()
            return 2 if state == WAITING else 0
        return self._idle(bool(sounding or self.keys.held))

    def _next_event(self) -> "str | Touch | None":
        if self.held_over and not self.is_ready():
            return None
        keys = self.keys
        event, self.held_over = self.held_over or keys.next_event(), None
        if event or keys.presses != self._presses:
            self._presses, self._pressed, self.resting = keys.presses, clock.now(), False
            if self.preferences.wake():  # a press that wakes the device does nothing else
                keys.spend()
                return None
        if event and self.screen is self.job:
            if event == BACK or self.job.any_key_stops:
                self.held_over = event
                self.rebuild()
            return None
        return event

    def _step_aside(self, job: "Job") -> None:
        self._drop_screen()
        self.screen = job
        loader.forget_drawing()

    def _work(self, job: "Job") -> int:
        if job.aside and self.screen is not job:
            return WORKING  # the next step makes room for it
        state = job.work()
        if not state:
            self.job, self._result = None, job.result
            if job.aside:
                self.rebuild()
        return state or WORKING

    def _forgive_shortages(self) -> None:
        """The work in hand is done. One is remembered, so that later searches get the room."""
        route = self.routes[-1]
        route.shortages = min(route.shortages, 1)

    def _idle(self, unsettled: bool) -> int:
        if not (self.resting or unsettled):
            if not self.preferences.handheld.memory_wears:  # such chips need the rest to save
                loader.take_the_whole_heap()
            gc.collect()  # now, rather than in the middle of the next key's redraw
            self.resting, self._active = True, clock.now()
            self._forgive_shortages()
        idle_ms = clock.since(self._active)
        if self.resting and self.keys.presses:
            self.store.rest(idle_ms)
        if warning := self.preferences.doze():
            self.screen.notice, self.stale = warning, True
        if self.preferences.state == ASLEEP:
            return 30
        return 0 if self.resting and self.screen.ponder(idle_ms) else 2
