"""Folders that were dragged to the drive as they came, on CircuitPython and its FAT drive."""

import ast
import codecs

from quadrille_tools.boards import load_board
from quadrille_tools.bundle import make_bundle
from quadrille_tools.cli import main
from quadrille_tools.emulator import run_files, version_of
from support import MONO

SCRIPT = """
from quadrille.games import LEFT_OUT, OWN_FOLDERS, lesson_path, new_game
from quadrille.games.own import add_games_in
add_games_in("/games")
print(LEFT_OUT)
print([name for name in OWN_FOLDERS if new_game(name).legal_moves() and lesson_path(name)])
"""


def test_each_plays_or_is_left_out_with_a_reason(uf2, tmp_path):
    assert main(["new", str(tmp_path / "snort")]) == 0
    files = make_bundle(load_board(MONO), version_of(uf2)) | {"code.py": SCRIPT}
    # To make room on a Pico W's drive for all these copies.
    files = {path: data for path, data in files.items() if not path.endswith("weights.bin")}
    for path in (tmp_path / "snort").iterdir():
        data = path.read_bytes()
        files |= {
            f"games/bom/{path.name}": codecs.BOM_UTF8 + data,
            f"games/wide/{path.name}": data.decode().encode("utf-16"),
            f"games/ansi/{path.name}": data + b"# Norton\x92s\n" * (path.suffix == ".py"),
            f"games/twice/snort/{path.name}": data,
            f"games/CAPITALS/{path.name.upper()}": data,
            f"games/snort (1)/{path.name}": data,
            f"games/helper/{path.name}": data + b"\nfrom . import marks\n",
        }
    files["games/helper/marks.py"] = codecs.BOM_UTF8 + b"EMPTY = 0\n"
    left_out, played = map(ast.literal_eval, run_files(uf2, files).text.splitlines()[-2:])
    assert sorted(played) == ["ansi", "capitals", "snort"]
    assert left_out == {
        "bom": "Save rules.py as UTF-8 with no BOM",
        "wide": "Save rules.py as UTF-8 with no BOM",
        "helper": "Save marks.py as UTF-8 with no BOM",
        "twice": "rules.py is in snort/: move the files up",
    }
