"""The shapes and colours that every picture is made of.

A shape is a tuple: (kind, x, y, width, height, colour, detail). It stays inside that
rectangle, so comparing two lists of shapes tells which pixels have to be drawn again.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from quadrille.views.fonts import Font

    Shape = tuple[int, int, int, int, int, int, Any]
    Rect = tuple[int, int, int, int]

BOX, DISC, SLANT, TEXT, SHEET = range(5)
PLAIN, DOTTED, RULED = range(3)  # kinds of paper

# Colours are indexes into a theme. On a one-colour screen the pale ones are all PAPER
# and the rest INK. Index 0 is kept for "no colour here".
INK, PAPER, RULING, FAINT, BAR, LAST, LEGAL, PICKED, CURSOR, WON = range(1, 11)
SIDE = (11, 12)  # by player
TINT = (13, 14)
SIDE_NAMES = ("Square", "Circle")

# What a board can show on a cell besides its look. The first may be added to any other.
IS_LEGAL, IS_LAST, IS_PICKED, IS_WON = 1, 2, 4, 8


def box(x: int, y: int, width: int, height: int, colour: int) -> "Shape":
    return (BOX, x, y, width, height, colour, None)


def disc(x: int, y: int, size: int, colour: int) -> "Shape":
    return (DISC, x, y, size, size, colour, None)


def token(player: int, x: int, y: int, size: int, colour: int) -> "Shape":
    """A player's own shape: a square or a circle."""
    return (DISC if player else BOX, x, y, size, size, colour, None)


def outlined(player: int, x: int, y: int, size: int, colour: int, inside: int) -> "list[Shape]":
    edge = 2 if size > 15 else 1
    return [
        token(player, x, y, size, colour),
        token(player, x + edge, y + edge, size - 2 * edge, inside),
    ]


def slant(x: int, y: int, rows: int, thickness: int, rising: bool, colour: int) -> "Shape":
    """A line at 45 degrees, with its bounds' top left corner at x, y."""
    return (SLANT, x, y, rows + thickness - 1, rows, colour, rising)


def sheet(x: int, y: int, width: int, height: int, pitch: int, paper: int = RULED) -> "Shape":
    """Squared paper, ruled from its top left corner."""
    return (SHEET, x, y, width, height, RULING, (pitch, paper))


def brackets(x: int, y: int, size: int, cells: int, bold: bool, rows: int = 1) -> "list[Shape]":
    """The cursor round rows of cells: by corner in reading order, a flat arm and an upright.

    It stands outside a small cell, to leave the contents clear. `bold` closes it into a
    frame, which stands out from ruling of its own colour.
    """
    if size < 8:
        pen = 1
    elif size < 28:
        pen = 2
    else:
        pen = 3
    if bold and size < 16:
        pen += 1
    near = 1 - pen if size < 20 else 1
    span = size + 1 - 2 * near
    if bold:
        arm = (span + 1) // 2
    elif size >= 28:  # short, since each corner is repainted with all that it overlaps
        arm = size // 5 + 1
    else:
        arm = min(span // 2, max(3, size // 4 + pen))
    width, height = span + (cells - 1) * size, span + (rows - 1) * size
    flat = (width + 1) // 2 if bold else arm
    shapes = []
    for down in (0, 1):
        for across in (0, 1):
            left = x + near + across * (width - flat)
            top = y + near + down * (height - arm)
            shapes.append(box(left, top + down * (arm - pen), flat, pen, CURSOR))
            shapes.append(box(left + across * (flat - pen), top, pen, arm, CURSOR))
    return shapes


def text(words: str, font: "Font", x: int, y: int, colour: int = INK) -> "Shape":
    return (TEXT, x, y, font.width(words), font.height, colour, (words, font))


def centred(words: str, font: "Font", x: int, y: int, size: int, colour: int) -> "Shape":
    """Capitals or digits in the middle of a square."""
    left, top = x + (size - font.width(words)) // 2, y + (size - font.capitals) // 2
    return text(words, font, left, top, colour)


def paragraph(lines: list[str], font: "Font", x: int, y: int, colour: int = INK) -> "list[Shape]":
    pitch = line_pitch(font)
    return [text(line, font, x, y + row * pitch, colour) for row, line in enumerate(lines)]


def line_pitch(font: "Font") -> int:
    return font.height + font.height // 12 * 2
