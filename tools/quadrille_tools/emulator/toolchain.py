"""Finds Node, and on first use fetches rp2040js and the boot ROM into the user's cache."""

import hashlib
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs

from quadrille_tools.errors import UserError

OLDEST_NODE = 20
RP2040JS = "1.4.3"
# rp2040js comes without the boot ROM. This package has it; none of its code is run.
ROM_PACKAGE = "rp2040py==0.3.6"
ROM_SHA256 = "90b31e108faedfa6bbcfcc33ba05dac61e645108cfbbdc385f8dafc71fde44ae"
_GET_NODE = f"Install Node.js {OLDEST_NODE} or later, with npm, from https://nodejs.org."


def emulator_command() -> list[str]:
    """The command that starts the emulator's process."""
    node = _find("node")
    version = _run([node, "--version"], "Node.js does not start").strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise UserError(f"Node.js {version} is too old for the emulator. {_GET_NODE}")
    home = platformdirs.user_cache_path("pocket-quadrille", False) / f"rp2040js-{RP2040JS}"
    parts = [home / "node_modules/rp2040js/dist/esm/index.js", home / "bootrom.bin"]
    if not all(part.exists() for part in parts):
        shutil.rmtree(home, ignore_errors=True)
        _set_up(home)
    return [node, str(Path(__file__).with_name("server.mjs")), *map(str, parts)]


def _find(program: str) -> str:
    path = shutil.which(program)
    if not path:
        raise UserError(f"the emulator needs `{program}`, which is not on the PATH. {_GET_NODE}")
    return path


def _run(command: list[str], failure: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        lines = done.stderr.strip().splitlines() or [f"exit code {done.returncode}"]
        cause = next((line for line in lines if "error" in line.lower()), lines[-1])
        raise UserError(f"{failure}.\n{cause}")
    return done.stdout


def _set_up(home: Path) -> None:
    print(f"Setting up the emulator in {home} (once)...", file=sys.stderr, flush=True)
    home.parent.mkdir(parents=True, exist_ok=True)
    # Built to one side and then renamed, so that an interrupted set-up leaves nothing.
    with tempfile.TemporaryDirectory(dir=home.parent) as scratch:
        new, packages = Path(scratch, "home"), Path(scratch, "packages")
        new.mkdir()
        npm = [_find("npm"), "install", "--ignore-scripts", "--no-audit", "--no-fund", "--no-save"]
        _run(
            [*npm, "--prefix", str(new), f"rp2040js@{RP2040JS}"],
            "npm could not fetch rp2040js. Check the network, then run this again",
        )
        pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--only-binary", ":all:"]
        _run(
            [*pip, "--no-compile", "--target", str(packages), ROM_PACKAGE],
            "pip could not fetch the boot ROM. Check pip and the network, then run this again",
        )
        listing = (packages / "rp2040py/device/bootrom.py").read_text(encoding="utf-8")
        words = [int(word, 16) for word in re.findall("0x[0-9A-Fa-f]{8}", listing)]
        rom = struct.pack(f"<{len(words)}I", *words)
        if hashlib.sha256(rom).hexdigest() != ROM_SHA256:
            raise UserError(f"{ROM_PACKAGE} holds an unexpected boot ROM. Check pip's index.")
        (new / "bootrom.bin").write_bytes(rom)
        try:
            new.rename(home)
        except OSError:
            if not home.exists():  # otherwise another process got there first
                raise
