"""Each refusal names the rule that it breaks."""

import re

import pytest

from support import CHAIN, position

DOTS = "a1 i9 c1 g9 e5 e9"
JUMPING = "Ea5 Ed5 Eb3 Ec3 Ed4 Ob3"
CROSSROADS = "c3 i9 b4 g9 i1 e9 c3-c4 i9-i8 c4-c5 i8-i7"  # a line of 2 beside a dot


@pytest.mark.parametrize(
    ("name", "options", "moves", "text", "reason"),
    [
        ("paces", {}, "c3 a3", "d3", "passes 1 mark: must be even"),
        ("paces", {}, "c3 a3", "b4", "must go along a row or column"),
        ("paces", {}, "c3", "c3", "already marked"),
        ("paces", {"size": 4}, "", "e1", "e1 is off the board, a1 to d4"),
        ("five_marks", {}, "", "Oc3", "Odd cannot land on 0 marks"),
        ("five_marks", {}, "Ec3", "Oc3", "a knight stands there"),
        ("five_marks", {}, "Ec3 Ea1", "Ec4", "not a knight's jump for Even"),
        ("five_marks", {}, "Ec3", "stop", "no jump in progress"),
        ("five_marks", {}, JUMPING, "Ef4", "only Odd may jump on"),
        ("wild", {}, "Xb2", "Ob2", "taken"),
        ("wild", {}, "", "b2", "X or O and a square"),
        ("hold_that_line", {}, "", "a1-b3", "not a row, column or diagonal"),
        ("hold_that_line", {}, "a1-b2", "c3-d4", "must start at an end"),
        ("hold_that_line", {}, "a1-b2 b2-b1", "b1-a2", "crosses a diagonal"),
        ("hold_that_line", {}, "a1-b2 b2-b1", "b1-b4", "runs into a used dot"),
        ("borromeo", {"size": 9}, "a1", "a1", "not empty"),
        ("borromeo", {"size": 9}, "a1 b1", "a1-a2", "a new dot is due"),
        ("borromeo", {"size": 9}, DOTS, "b5", "no dot is due"),
        ("borromeo", {"size": 9}, DOTS, "i9-i8", "one of your ends"),
        ("borromeo", {"size": 9}, DOTS, "e5-e7", "stops at e6"),
        ("borromeo", {"size": 9}, DOTS, "e5-e6:s", "names no direction"),
        ("borromeo", {"size": 9}, CROSSROADS, "b4-c4", "stops at d4"),
        ("borromeo", {"size": 9}, CROSSROADS, "c5-c4", "runs back"),
        ("borromeo", {"size": 9, "ends": "pointed"}, DOTS, "e5-e6", "must point"),
        ("borromeo", {"size": 9, "ends": "pointed"}, DOTS, "e5-e6:n", "cannot point back"),
    ],
)
def test_a_refusal_names_its_rule(name, options, moves, text, reason):
    with pytest.raises(ValueError, match=re.escape(reason)):
        position(name, moves, **options).move_from_text(text)


def test_hold_that_lines_first_move_is_read_in_either_order():
    game = position("hold_that_line")
    assert game.move_to_text(game.move_from_text("a3-c1")) == "c1-a3"


def test_the_longer_line_lies_on_top():
    sheet = position("borromeo", CHAIN[:37], size=13).sheet  # 5 segments meet a loop of 8
    assert sheet.top_axis(4 * 13 + 3) == 0
