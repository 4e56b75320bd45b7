"""What the pictures say, read from the panel's pixels."""

import runpy

import pytest

from quadrille.app.loader import view_class
from quadrille.views.shapes import LAST, LEGAL, PAPER, PICKED, SIDE, TEXT, TINT, WON
from quadrille_tools.boards import board_names
from support import (
    CHAIN,
    COLOUR,
    GAMES,
    MONO,
    TESTS,
    THREE_BUTTONS,
    colour_at,
    position,
    switch_on,
    vector,
    words_on,
)


def centre(hands, cell):
    middle = (hands.screen.table.pane.port.size + 1) // 2
    return colour_at(hands, cell, middle, middle)


def test_paces_shows_legal_moves_the_last_move_and_who_leads():
    game = position("paces", "c3 a1 d1")
    hands = switch_on(COLOUR, game=game)
    assert {cell for cell in range(36) if centre(hands, cell) == LEGAL} == set(game.legal_moves())
    assert [cell for cell in range(36) if colour_at(hands, cell, 15, 1) == LAST] == [3]
    assert (colour_at(hands, 3, 4, 4), colour_at(hands, 14, 4, 4)) == (SIDE[0], PAPER)  # corners
    rim = [colour_at(hands, 36 + line, 3, 3) for line in range(12)]
    assert [line for line, colour in enumerate(rim) if colour == SIDE[0]] == [0, 6 + 3]
    assert "Square 2 > Circle 0" in words_on(hands)


def test_a_tie_break_lights_the_diagonal():
    level = next(
        game
        for game in GAMES
        if game["game"] == "paces" and len(set(game["score"])) == 1 and game["winner"] is not None
    )
    hands = switch_on(COLOUR, game=position("paces", level["moves"], **level["options"]))
    size = hands.screen.view.columns
    lit = {cell for cell in range(size * size) if colour_at(hands, cell, 1, 1) == WON}
    assert len(lit) >= size
    assert all(cell // size in (cell % size, size - 1 - cell % size) for cell in lit)
    assert "diagonals" in words_on(hands)


def test_a_forced_pass_is_announced():
    game = vector("paces", size=8)
    index = next(i for i in range(3, 99) if game["movers"][i] == game["movers"][i - 1])
    moves = game["moves"].split()
    hands = switch_on(game=position("paces", moves[: index - 1], size=8))
    hands.play_text(moves[index - 1])
    blocked = "Circle" if game["movers"][index] == "0" else "Square"
    assert f"{blocked} cannot move: pass" in words_on(hands)


def test_five_marks_shows_a_jump_in_progress_which_is_no_pass():
    hands = switch_on(COLOUR, game=position("five_marks", "Ea5 Ed5 Eb3 Ec3 Ed4 Ob3"))
    assert colour_at(hands, 13, 1, 16) == PICKED
    assert "Jump on" in words_on(hands)
    assert "pass" not in words_on(hands)


@pytest.mark.parametrize("size", [10, 13, 16, 22, 33])
def test_five_marks_tells_all_counts_and_knights_apart(size):
    view = view_class("five_marks")(position("five_marks"), True)
    looks = [a | b << 3 | knight << 9 for a in range(5) for b in range(5) for knight in range(5)]
    assert len({tuple(view.shapes(look, size)) for look in looks}) == len(looks)


@pytest.mark.parametrize(
    ("moves", "cell", "across"),
    [
        (CHAIN[:37], 55, False),  # 4 segments go east at d5, under a loop of 8
        (
            "a2 a13 d1 a11 m1 a9 d1-d2 a9-b9 d2-d3 b9-c9 a2-a1 c9-d9 a2-b2 d9-e9 b2-c2 e9-f9 c2-e2",
            16,
            True,
        ),
    ],
)
def test_the_upper_line_of_a_crossing_is_double(moves, cell, across):
    game = position("borromeo", moves, size=13)
    hands = switch_on(COLOUR, game=game)
    size = hands.screen.table.pane.port.size

    def strokes(pixels):
        inked = "".join("#" if colour_at(hands, cell, x, y) == SIDE[0] else " " for x, y in pixels)
        return len(inked.split())

    west_edge, north_edge = (
        strokes((0, y) for y in range(size)),
        strokes((x, 0) for x in range(size)),
    )
    assert (west_edge, north_edge) == ((2, 1) if across else (1, 2))


def test_a_stroke_shows_the_counts_that_decide_its_crossing():
    hands = switch_on(COLOUR, game=position("borromeo", CHAIN[:36], size=13))
    for cell in (4 * 13 + 2, 4 * 13 + 4):
        hands.point_at(cell)
        if not hands.screen.picker.picks:
            hands.act("ok")
    assert "4 under 8" in words_on(hands)


def test_linked_loops_are_tinted_and_others_not():
    game = position("borromeo", CHAIN[:50], size=13)
    assert colour_at(switch_on(COLOUR, game=game), 0, 1, 1) == PAPER
    linked = next(
        g for g in GAMES[2:] if g["game"] == "borromeo" and g["winner"] is not None and _links(g)
    )
    game = _links(linked)
    hands = switch_on(COLOUR, game=game)
    tinted = {cell for cell in range(81) if colour_at(hands, cell, 3, 3) in TINT}
    loops = {
        cell
        for cell in range(81)
        if {game.sheet.lines[0][cell], game.sheet.lines[1][cell]} & set(game.linked[0])
    }
    assert (
        loops - set(hands.screen.view.last_cells()) - {hands.screen.picker.cursor}
        <= tinted
        <= loops
    )


def _links(vector):
    """The vector's game at its first link, if that does not end it."""
    game = position("borromeo", **vector["options"])
    for text in vector["moves"].split()[:-1]:
        game.play(game.move_from_text(text))
        if game.linked:
            return game
    return None


def test_every_square_of_a_winning_chain_is_lit_even_if_a_loops_tip_was_crossed():
    crossed_tips = 0
    for won in (
        game for game in GAMES if game["game"] == "borromeo" and game["winner"] is not None
    ):
        game = position("borromeo", won["moves"], **won["options"])
        (down, across), chain = game.sheet.lines, set(game.chain)
        expected = [cell for cell in range(len(down)) if {down[cell], across[cell]} & chain]
        assert sorted(view_class("borromeo")(game, False).winning_cells()) == expected
        crossed_tips += any(game.sheet.links[game.sheet.tips[0][loop]] == 15 for loop in chain)
    assert crossed_tips


def test_a_large_board_scrolls_to_the_cursor_and_zooms_out():
    hands = switch_on(game=position("borromeo"))
    table = hands.screen.table
    assert table.pane.port.place_of(0) is None
    hands.point_at(0)
    assert table.pane.port.place_of(0) is not None
    hands.use("Zoom")
    assert all(table.pane.port.place_of(cell) for cell in (0, 624))


@pytest.mark.parametrize("board", board_names())
def test_lists_drawn_by_changes_look_as_if_drawn_whole(board):
    hands = switch_on(board)
    canvas = hands.device.firmware.shell.canvas
    for label in ("", "Settings", "Theme", "Wiring test"):
        if label:
            hands.choose(label)
        shown = hands.device.image()
        canvas.send(0, 0, canvas.width, canvas.height)
        assert hands.device.image() == shown, label


@pytest.mark.parametrize("board", [MONO, THREE_BUTTONS])
def test_look_reaches_every_part_of_a_large_board_and_returns(board):
    hands = switch_on(board, game=position("borromeo", CHAIN[:20], size=17))
    before, port, seen = hands.device.image(), hands.screen.table.pane.port, set()
    hands.use("Look")
    sweep = ["up", "left"] * 4 + (["right"] * 4 + ["left"] * 4 + ["down"]) * 5
    for action in sweep if board == MONO else ["next"] * 36:
        hands.act(action)
        seen |= {cell for cell in range(17 * 17) if port.place_of(cell)}
    assert len(seen) == 17 * 17
    hands.act("ok")
    hands.act("back")
    assert port.place_of(hands.screen.picker.cursor)
    assert hands.device.image().crop((64, 0, 128, 64)) == before.crop((64, 0, 128, 64))


def assert_text_fits(hands):
    canvas = hands.device.firmware.shell.canvas
    texts = [shape for shape in canvas.shapes if shape[0] == TEXT]
    for _, x, y, width, _, _, (words, font) in texts:
        assert x + width <= canvas.width and y + font.capitals <= canvas.height, words
        for other in texts:
            assert other[2] != y or not x < other[1] <= x + width, (words, other[6][0])


@pytest.mark.parametrize("board", board_names())
def test_no_text_is_cut_off_or_overprinted(board):
    hands = switch_on(board, game=position("wild", "Xa1 Xb1 Xc1"))
    for action in ("left", "right", "back"):
        assert_text_fits(hands)
        hands.act(action)
    hands.device.firmware.shell.store.note({"tally.wild.easy": "120 100 30"})
    hands.use("New")
    for _ in range(3):
        hands.choose("Players")
        for _ in hands.screen.rows():
            assert_text_fits(hands)
            hands.act("down")


def test_the_fonts_are_as_their_strokes_draw_them():
    maker = runpy.run_path(str(TESTS.parent / "tools/assets/make_fonts.py"))
    for name, size in maker["SIZES"].items():
        assert (maker["FOLDER"] / f"{name}.bin").read_bytes() == maker["font_file"](size)
