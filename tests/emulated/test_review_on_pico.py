"""Review on real CircuitPython, with only the heap of a Pico W."""

import pytest

from heap_floor import at_the_floor, has_little_heap
from quadrille.games import NAMES
from quadrille.opponents import choose_move
from quadrille_sim.loading import load_game
from quadrille_sim.memory import Memory
from quadrille_tools.check.fixture import Handheld
from quadrille_tools.common.own_games import add_games
from quadrille_tools.emulator import Session
from quadrille_tools.lab.bench.heap import SHORTAGE
from repeating import repeat
from support import COLOUR, GAMES, TESTS, THREE_BUTTONS, position


def start(uf2, board, game, files):
    memory = Memory()
    load_game(memory, game)
    nvm = bytes(memory.content)
    user = Handheld(board, memory=memory)
    return user, Session.start(uf2, user.device.board, nvm=nvm, files=files)


@pytest.mark.parametrize(
    ("name", "options", "board"),
    [
        ("wild", {}, THREE_BUTTONS),
        ("hold_that_line", {}, COLOUR),
        ("paces", {"size": 4}, COLOUR),
        ("five_marks", {"size": 4, "marks": 3}, THREE_BUTTONS),
        ("obstruction", {"size": 5}, COLOUR),  # an owner's game
    ],
)
def test_a_review_gives_the_simulators_verdicts(uf2, name, options, board):
    if name not in NAMES:
        add_games([str(TESTS.parent / "docs/example" / name)])
    game = position(name, **options)
    while game.to_move is not None:
        game.play(choose_move(game, "easy", 1) if name in NAMES else game.legal_moves()[0])
    user, session = start(uf2, board, game, at_the_floor(uf2, name))
    with session:
        user.choose("Review")
        whole = repeat(session, user)[-1]
        print(name, len(game.history), "moves:", whole.idle_ms, "ms;", whole.free, "bytes free")
        user.act("ok")
        assert "mistake" in user.text and "why" in user.text
        for screen in ("why", "review"):
            user.act("ok")
            assert user.screen == screen
            repeat(session, user)
        user.choose("Retry")
        user.play(user.game.legal_moves()[0])
        repeat(session, user)
        user.choose("Done")
        user.act("left")
        for label in ("Hint", "Play"):
            user.choose(label)
            repeat(session, user)
        assert user.screen == "play"


def test_a_crowded_25x25_sheet_gets_verdicts_and_hints(uf2):
    """With the image's whole heap."""
    moves = min(
        (
            game["moves"].split()
            for game in GAMES
            if len(game["movers"]) > 300 and game["game"] == "borromeo"
        ),
        key=len,
    )
    user, session = start(uf2, COLOUR, position("borromeo", moves), {})
    machine, below_the_head = session.machine, (0, 24, 240, 240)

    def press(keys):
        """Judging every move would take minutes, so do not wait for rest."""
        for key in keys.split():
            for down in (True, False):
                machine.set_button(key, down)
                machine.run_for(60)
            user.device.tap(key)
            user.device.run_for(30)

    def expect(words):
        while words not in user.text:
            user.device.run_for(5)
        for _ in range(60):
            machine.run_for(250)
            if session.screenshot().crop(below_the_head) == user.screenshot().crop(below_the_head):
                return
        pytest.fail(f"the Pico never showed the simulator's picture with {words!r}")

    with session:
        for action in ("left", "left", "back", "left", "left", "left"):
            user.act(action)
        repeat(session, user)
        press("a")
        expect("Looks fine")
        press("y")
        expect("Hint")
        press("b left a")
        expect("Move 357 of 359")
        # The least heap may be cleared twice here. A review skips a move only at the third time.
        too_often = SHORTAGE + ("3" if has_little_heap(uf2) else "2")
        assert too_often not in [line.text for line in machine.lines]
