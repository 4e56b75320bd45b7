"""The usual panel round the board: the players or a banner, a message and the legend."""

from quadrille.views.fonts import SMALL
from quadrille.views.shapes import (
    BAR,
    FAINT,
    INK,
    PAPER,
    SIDE,
    SIDE_NAMES,
    box,
    line_pitch,
    paragraph,
    text,
    token,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.app.board.screen import BoardScreen
    from quadrille.app.board.sheet_map import SheetMap
    from quadrille.app.play.mode import Words
    from quadrille.display.board.viewport import Viewport
    from quadrille.display.layout import Layout
    from quadrille.views.shapes import Shape


def _corner(layout: "Layout", words: str, player: int) -> "Shape":
    """Small words, where a player's score would be."""
    x, y, width, height = layout.players
    if layout.beside:
        y += player * height // 2 + layout.score_drop
    elif not player:
        width //= 2
    left = x + width - layout.pad - SMALL.width(words)
    return text(words, SMALL, left, y + (layout.line_height - SMALL.height) // 2, FAINT)


def _players(
    layout: "Layout", names: list[str], score: tuple[int, int] | None, to_move: int
) -> "list[Shape]":
    font, pad, line = layout.font, layout.pad, layout.line_height
    x, y, width, height = layout.players
    shapes = [box(x, y, width, height, BAR)]
    width //= 1 if layout.beside else 2
    for player in (0, 1):
        top, left = y + (line - font.capitals - 1) // 2, x + pad + layout.arrow_width
        if player == to_move:  # an arrow and an underline: small, so quick to move
            shapes.append(text(">", font, x + pad, top, SIDE[player]))
            under = y + line - 1 - pad // 2
            shapes.append(box(x + pad, under, width - 2 * pad, 1 + pad // 3, SIDE[player]))
        shapes.append(token(player, left, top, font.capitals, SIDE[player]))
        shapes.append(text(names[player], font, left + font.capitals + max(2, pad), top))
        if score:
            digits = str(score[player])
            left = x + width - pad - font.width(digits)
            shapes.append(text(digits, font, left, top + layout.score_drop))
        x, y = (x, y + height // 2) if layout.beside else (x + width, y)
    return shapes


def _banner(layout: "Layout", words: str, colour: int) -> "list[Shape]":
    """Words such as the result, where the players were."""
    x, y, width, height = layout.players
    font, pad = layout.font, layout.pad
    lines = font.wrap(words, width - 2 * pad)
    top = y + (height - (len(lines) - 1) * line_pitch(font) - font.capitals) // 2
    return [box(x, y, width, height, colour)] + paragraph(lines, font, x + pad, top, PAPER)


def _legend(layout: "Layout", entries: list[str]) -> "list[Shape]":
    """Two lines at most, in the message's bottom corner. The first of three entries may go."""
    x, y, width, height = layout.words
    if len(entries) > 2:
        shared = " ".join(entries[1:])
        entries = [entries[0], shared] if SMALL.width(shared) <= width else entries[1:]
    if layout.beside and SMALL.width(entries[0]) > width:  # then leave out how to move
        entries = [" ".join(entries[0].split()[-2:])] + entries[1:]
    if not layout.beside:
        x += width - max(SMALL.width(entry) for entry in entries)
    return paragraph(entries, SMALL, x, y + height - SMALL.height * len(entries), FAINT)


def _line_for_ok(legend: "list[Shape]") -> "Shape":
    """Of a legend's two lines, the one that says what OK does, in the lower one's place."""
    (_, x, _, _, _, _, (upper, _)), lower = legend
    return lower if upper.startswith("<>") else text(upper, SMALL, x, lower[2], FAINT)


def _message(
    layout: "Layout", words: str, extra: str, keys: "list[Shape]", urgent: bool
) -> "list[Shape]":
    """`extra` is added if there is room. Long words take the place of the legend, `keys`."""
    x, y, width, height = layout.words
    font, pad, beside = layout.font, layout.pad, layout.beside
    room = (width, keys[0][2] - y + 1) if beside else (keys[0][1] - x - pad, height)
    whole = (width, height)
    for face, space in ((font, room), (SMALL, room), (font, whole), (SMALL, whole)):
        across, down = space
        lines, pitch = face.wrap(words, across), line_pitch(face)
        if len(lines) * pitch <= down + 1:
            break
    if space is not room:
        fits = beside and len(keys) == 2 and (len(lines) + 1) * pitch <= down
        keys, extra = [_line_for_ok(keys)] if fits else [], ""
    lines = lines[: (down + 1) // pitch]
    y += max(1, pad - 1) if beside else (height - len(lines) * pitch + 3) // 2
    shapes = keys + paragraph(lines, face, x, y, SIDE[1] if urgent else INK)
    if extra and (len(lines) + 1) * pitch <= down + 1:
        shapes.append(text(face.wrap(extra, across)[-1], face, x, y + len(lines) * pitch, FAINT))
    return shapes


class Status:
    def __init__(self, board: "BoardScreen") -> None:
        self.board, self.mode, self.layout = board, board.mode, board.shell.canvas.layout
        # Laying text out takes longer than the cursor's whole step, so it is kept.
        self._legend: list[Shape] = []
        self._message: list[Shape] = []
        self._top: list[Shape] = []
        self._map: SheetMap | None = None
        self._uses: object = None  # what the legend was made from
        self._said: object = None  # and the message

    def position_changed(self) -> None:
        self._top = []
        if self._map:
            self._map = self._uses = None

    def viewport(self) -> "Viewport | None":
        """None for the board's usual place."""
        return None

    def _head(self) -> "list[Shape]":
        mode, game = self.mode, self.mode.game
        if self._top:
            return self._top
        banner = mode.banner()
        self._has_corner = not (banner or game.score())  # that is free for the cursor's square
        if banner:
            words, side = banner
            return _banner(self.layout, words, INK if side is None else SIDE[side])
        names = [seat.name for seat in mode.seats]
        return _players(self.layout, names, game.score(), game.to_move or 0)

    def shapes(self) -> "list[Shape]":
        board, layout = self.board, self.layout
        head = self._top = self._head()
        if board.objection:
            head = _banner(layout, board.objection, SIDE[1])
        if board.bar:
            self._uses = None  # keys that are on the screen must be given their words again
        if board.bar and board.grid.looking:
            keys = self._keys(board.shell.keys.legend("done", ""))
            foot = _message(layout, "Look around", "", keys, False)
        else:  # the bar has the keys, so nothing may hide it
            foot = board.bar.shapes() if board.bar else self._foot(self.mode.words())
        return head + [box(*(layout.message + (BAR,)))] + foot

    def _ask_for_a_move(self, words: "Words") -> str:
        """Fills in the message. Returns the name of the cursor's square, if it is still to show."""
        view, picker, grid = self.board.view, self.board.picker, self.board.grid
        if grid.cursor_hidden:
            words.message, words.ok = "Your turn: press a key", "go"
            return ""
        if group := picker.group():
            words.message = "Pick a row" if group[2:] == (view.columns, 1) else "Pick a part"
            return ""
        square = grid.name_of(picker.cursor)
        lines = () if grid.cells.port.labels else view.cursor_details(picker.picks, picker.cursor)
        if lines:
            words.message = "\n".join(lines if self.layout.beside else lines[-2:])
            words.brief_legend = self.layout.beside
        else:
            words.message = view.prompt(picker.picks, picker.cursor)
        if square and not self._has_corner:
            words.message, square = square + ": " + words.message, ""
        return square

    def _keys(self, entries: list[str]) -> "list[Shape]":
        """The legend; with a map, if the board scrolls."""
        port = self.board.grid.cells.port
        if not port.scrolls:
            return _legend(self.layout, entries)
        if not self._map:
            from .sheet_map import SheetMap

            self._map = SheetMap(port.view, self.layout)
        return self._map.with_legend(port, entries)

    def _foot(self, words: "Words") -> "list[Shape]":
        board, layout, port = self.board, self.layout, self.board.grid.cells.port
        square = "" if words.message else self._ask_for_a_move(words)
        uses = (words.ok, "back" if board.can_cancel() else words.back, words.arrows)
        made_from = (uses, words.brief_legend, port.size, port.left, port.top)
        if made_from != self._uses:
            entries = board.shell.keys.legend(*uses) if words.ok else ["any key", "leaves"]
            legend = self._keys(entries[-1:] if words.brief_legend else entries)
            if legend != self._legend:
                self._legend, self._said = legend, None
            self._uses = made_from
        said = (board.notice, words.message, words.extra, words.urgent)
        if said != self._said:
            self._said, message = said, words.message
            for side, seat in zip(SIDE_NAMES, self.mode.seats):  # as the screen calls the players
                message = message.replace(side, seat.name)
            urgent = words.urgent or bool(board.notice)
            self._message = _message(
                layout, board.notice or message, words.extra, self._legend, urgent
            )
        if not square:
            return self._message
        return self._message + [_corner(layout, square, self.mode.game.to_move or 0)]
