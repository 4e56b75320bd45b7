"""The measurements of the four fonts that quadrille_tools/lab/pictures/fonts.py draws.

A file holds the height, the height of capitals and the gap between letters, a byte each;
the widths of characters 32 to 126; and the column where each of codes 0 to 127 starts in its
strip, in two bytes, low first. Then come three strips, of 32 glyphs side by side: each has its
width in two bytes, and then a bit for each pixel, 0 where the pen went.
"""

HEADER_BYTES = 98
FOLDER = __file__[: __file__.rfind("fonts.")] + "glyphs/"


def drawable(text: str) -> bytes:
    """The codes of the glyphs for a text. The fonts are ASCII, so anything else is a "?"."""
    codes = text.encode()
    if len(codes) == len(text):
        return codes
    return bytes(ord(letter if letter < "\x80" else "?") for letter in text)


class Font:
    def __init__(self, name: str) -> None:
        self.path = FOLDER + name + ".bin"
        with open(self.path, "rb") as file:
            header = file.read(HEADER_BYTES)
        self.height, self.capitals, self.gap = header[0], header[1], header[2]
        self.widths = bytes(32) + header[3:] + b"\0"  # by code; control characters have none

    def width(self, text: str) -> int:
        codes, widths = drawable(text), self.widths
        total = self.gap * (len(codes) - 1)
        for code in codes:
            total += widths[code]
        return total

    def wrap(self, text: str, width: int) -> list[str]:
        """The lines of `text`, broken between words where that is enough to fit `width`."""
        lines = []
        for paragraph in text.split("\n"):
            if self.width(paragraph) <= width:  # as most do, and joining words is slow on a board
                lines.append(paragraph.lstrip(" "))
                continue
            line, used = "", 0
            for word in paragraph.split(" "):
                size = self.width(" " + word) + self.gap
                if line and used + size <= width:
                    line, used = line + " " + word, used + size
                    continue
                if line:
                    lines.append(line)
                line, used = word, self.width(word)
                while used > width and len(line) > 1:
                    cut = max(1, len(line) * width // used - 1)
                    lines.append(line[:cut])
                    line = line[cut:]
                    used = self.width(line)
            lines.append(line)
        return lines


TINY = Font("tiny")  # digits, E and O only
SMALL = Font("small")
MEDIUM = Font("medium")
LARGE = Font("large")


def tallest(height: int) -> Font:
    """The largest font whose capitals fit in `height`."""
    for font in (LARGE, MEDIUM, SMALL):
        if font.capitals <= height:
            return font
    return TINY
