"""Display controllers that decode a driver's bytes, and the glass in front of them.

For the modules of the shipped builds, the glass's place in the controller's memory and its
mounting are known here, apart from any board file. So a wrong offset or rotation in a file
shows as it would on the module. Of any other module, the file is believed.
"""

from functools import cache
from typing import Any

from PIL import Image, ImageChops

# (driver, columns, rows, inverted): the first column and row behind the glass.
_OFFSETS = {
    ("st7789", 240, 240, True): (0, 80),
    ("st7789", 135, 240, True): (53, 40),
    ("st7735r", 80, 160, False): (24, 0),
    ("st7735r", 80, 160, True): (26, 1),
    ("sh1106", 128, 64, False): (2, 0),
}
_ALWAYS_INVERTING = (("st7789", 240, 240), ("st7789", 135, 240))
# (driver, columns, rows, the pin of DC): the rotation that is upright.
_MOUNTINGS = {
    ("st7789", 240, 240, "GP8"): 270,
    ("st7789", 135, 240, "GP8"): 270,
    ("st7789", 135, 240, "GP16"): 270,
    ("st7735r", 80, 160, "D6"): 270,
    ("sh1107", 64, 128, None): 90,
}


class Panel:
    def __init__(self, display: dict[str, Any]) -> None:
        self.driver = driver = display["driver"]
        rotation = display.get("rotation", 90 if driver == "sh1107" else 0)
        size = (display["width"], display["height"])
        self.size = size[::-1] if rotation % 180 else size  # as the controller sees it
        self.inverting = driver in ("st7789", "builtin")
        if (driver, *self.size) not in _ALWAYS_INVERTING:
            self.inverting = display.get("invert", self.inverting)
        told = (display.get("colstart", 0), display.get("rowstart", 0))
        self.offset = _OFFSETS.get((driver, *self.size, self.inverting), told)
        self.mounting = _MOUNTINGS.get((driver, *self.size, display.get("dc")), rotation)
        self.on = False
        self.brightness = 1.0  # an OLED's own; a backlight is not the panel's business
        self.writes = 0  # grows with every byte of picture

    def command(self, data: bytes) -> None:
        raise NotImplementedError

    def data(self, data: bytes) -> None:
        raise NotImplementedError

    def _memory_image(self) -> Image.Image:
        raise NotImplementedError

    def image(self) -> Image.Image:
        """The picture as the player sees it, at 1:1."""
        (x, y), (width, height) = self.offset, self.size
        glass = self._memory_image().crop((x, y, x + width, y + height)).convert("RGB")
        if not self.on:
            glass = Image.new("RGB", glass.size)
        return glass.rotate(self.mounting, expand=True)


@cache
def _rgb_of_565() -> list[bytes]:
    five = [round(255 * level / 31) for level in range(32)]
    six = [round(255 * level / 63) for level in range(64)]
    return [bytes((red, green, blue)) for red in five for green in six for blue in five]


class Tft(Panel):
    """ST7789 and ST7735R, in 16-bit colour. Memory is kept as the drivers address it."""

    _SIDE = 320
    _COLUMNS, _ROWS, _WRITE, _ORDER = 0x2A, 0x2B, 0x2C, 0x36

    def __init__(self, display: dict[str, Any]) -> None:
        super().__init__(display)
        self._memory = bytearray(2 * self._SIDE * self._SIDE)
        self._window = {self._COLUMNS: (0, 0), self._ROWS: (0, 0)}
        self._command, self._arguments, self._written = 0, b"", 0
        self._inverted = self._swapped = False
        known = (self.driver, *self.size, self.inverting) in _OFFSETS
        self._glass_swaps = not (known or display.get("bgr", self.driver != "st7735r"))

    def command(self, data: bytes) -> None:
        for self._command in data:
            self._arguments, self._written = b"", 0
            if self._command in (0x20, 0x21):
                self._inverted = self._command == 0x21
            elif self._command in (0x28, 0x29):
                self.on = self._command == 0x29

    def data(self, data: bytes) -> None:
        if self._command == self._WRITE:
            self._write(data)
            return
        self._arguments += data
        if self._command == self._ORDER and data:
            self._swapped = bool(data[0] & 0x08)
        elif self._command in self._window and len(self._arguments) == 4:
            first, last = self._arguments[:2], self._arguments[2:]
            self._window[self._command] = (int.from_bytes(first), int.from_bytes(last))

    def _write(self, data: bytes) -> None:
        (left, right), (top, bottom) = self._window[self._COLUMNS], self._window[self._ROWS]
        stride, done = 2 * (right - left + 1), 0
        self.writes += len(data)
        while done < len(data) and stride > 0:
            row, column = divmod(self._written, stride)
            run = data[done : done + stride - column]
            if top + row <= min(bottom, self._SIDE - 1) and right < self._SIDE:
                start = 2 * ((top + row) * self._SIDE + left) + column
                self._memory[start : start + len(run)] = run
            done += len(run)
            self._written += len(run)

    def _memory_image(self) -> Image.Image:
        side, colours = self._SIDE, _rgb_of_565()
        pairs = zip(self._memory[::2], self._memory[1::2], strict=True)
        pixels = b"".join([colours[high << 8 | low] for high, low in pairs])
        image = Image.frombytes("RGB", (side, side), pixels)
        if self._inverted != self.inverting:
            image = ImageChops.invert(image)
        if self._swapped != self._glass_swaps:
            image = Image.merge("RGB", image.split()[::-1])
        return image


class Oled(Panel):
    """SSD1306, SH1106 and SH1107: pages of eight rows, a byte to a column."""

    _WIDTH, _PAGES = 132, 16
    _WITH_ARGUMENT = frozenset((0x81, 0x8D, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB, 0xDC))

    def __init__(self, display: dict[str, Any]) -> None:
        super().__init__(display)
        self._memory = bytearray(self._WIDTH * self._PAGES)
        self._pending = bytearray()
        self._column = self._page = self._shift = 0
        self._columns, self._pages = (0, self._WIDTH - 1), (0, self._PAGES - 1)

    def _length(self, command: int) -> int:
        if self.driver == "ssd1306" and command in (0x21, 0x22):
            return 3
        return 1 + (command in self._WITH_ARGUMENT or command == 0x20 and self.driver != "sh1107")

    def command(self, data: bytes) -> None:
        for byte in data:
            self._pending.append(byte)
            if len(self._pending) == self._length(self._pending[0]):
                self._obey(*self._pending)
                self._pending.clear()

    def _obey(self, command: int, *arguments: int) -> None:
        if command == 0x21 and arguments:
            self._columns, self._column = (arguments[0], arguments[1]), arguments[0]
        elif command == 0x22 and arguments:
            self._pages, self._page = (arguments[0], arguments[1]), arguments[0]
        elif command == 0x81:
            self.brightness = arguments[0] / 255
        elif command == 0xD3 and self.driver == "sh1107" and self.size == (64, 128):
            self._shift = (arguments[0] - 0x60) % 128  # where the FeatherWing's glass lies
        elif command in (0xAE, 0xAF):
            self.on = command == 0xAF
        elif command < 0x10:
            self._column = self._column & 0xF0 | command
        elif command < 0x20:
            self._column = self._column & 0x0F | (command & 0x0F) << 4
        elif command & 0xF0 == 0xB0:
            self._page = command & 0x0F

    def data(self, data: bytes) -> None:
        self.writes += len(data)
        for byte in data:
            if self._column < self._WIDTH and self._page < self._PAGES:
                self._memory[self._page * self._WIDTH + self._column] = byte
            self._column += 1
            if self.driver == "ssd1306" and self._column > self._columns[1]:
                self._column = self._columns[0]
                self._page = self._page + 1 if self._page < self._pages[1] else self._pages[0]

    def _memory_image(self) -> Image.Image:
        columns = b"".join(self._memory[column :: self._WIDTH] for column in range(self._WIDTH))
        image = Image.frombytes("1", (8 * self._PAGES, self._WIDTH), columns, "raw", "1;R")
        return ImageChops.offset(image.transpose(Image.Transpose.TRANSPOSE), -self._shift, 0)


def make_panel(display: dict[str, Any]) -> Panel:
    """The panel that a board file's [display] table describes."""
    return (Oled if display["driver"] in ("ssd1306", "sh1106", "sh1107") else Tft)(display)
