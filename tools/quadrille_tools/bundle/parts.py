"""Which of the firmware's files a build does without. A Pico W's drive has no room for them all."""

from quadrille_tools.boards import Board

# Keys of a build's data, and the files that it is given only if it has one of them.
_ONLY_WITH = {
    ("battery",): ("hardware/battery.py", "app/menus/gauge.py"),
    ("encoder",): ("hardware/encoder.py",),
    ("memory_wears",): ("saves/ring.py",),
    ("seesaw",): ("hardware/wing.py", "hardware/set_up/seesaw.py"),
    ("seesaw", "stick"): ("hardware/stick.py",),
    ("sound",): ("hardware/buzzer.py", "hardware/speaker.py", "hardware/tunes.py"),
    ("sources",): ("hardware/own_parts.py",),
    ("touch",): (
        *("hardware/touch/", "app/touch/", "views/key_places.py", "app/shell/pointer.py"),
        *("app/menus/scrolling.py", "app/board/touch.py", "app/board/aiming.py"),
        *("display/board/places.py", "display/board/tile_places.py"),
    ),
    ("trace",): ("app/shell/trace.py", "app/board/describing.py"),
}


def is_needed(path: str, board: Board) -> bool:
    """`path` is as on the drive, before it is compiled."""
    name = path.removeprefix("quadrille/")
    if name == "hardware/built_in_rows.py":
        return "direct" in board["display"]
    return all(board.keys() & keys for keys, files in _ONLY_WITH.items() if name.startswith(files))
