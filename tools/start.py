#!/usr/bin/env python3
"""Runs Pocket Quadrille from a checkout, setting up a virtual environment on first use.

python3 tools/start.py [ARGS]          runs `quadrille ARGS`; with none, the simulator
python3 tools/start.py test [ARGS]     runs the tests, passing ARGS to pytest
python3 tools/start.py extras NAME...  adds extras of pyproject.toml to .venv, such as lint
"""

from __future__ import annotations  # so that an old Python gets as far as the version check

import hashlib
import os
import platform
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "quadrille-stamp"
# Adafruit's packages ask for all that drives a Linux board's own pins. Of that, sysv_ipc needs a C
# compiler on a new Python. So they are installed without their dependencies, but for these.
NEEDED_BY_ADAFRUITS = (
    "adafruit-blinka",
    "adafruit-circuitpython-bitmap-font",
    "adafruit-circuitpython-busdevice",
    "adafruit-circuitpython-typing",
    "adafruit-platformdetect",
    "typing-extensions",
)


def run_step(command: list[str], failure: str) -> None:
    """Run a set-up command, showing its output only if it fails."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{(done.stdout + done.stderr).strip()}\n\nstart.py: {failure}")


def requirements(extras: set[str]) -> list[str]:
    import tomllib  # here, because an old Python has none

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    offered = project["optional-dependencies"]
    unknown = extras - offered.keys()
    if unknown:
        sys.exit(f"start.py: there is no extra {min(unknown)}. Choose from {', '.join(offered)}.")
    wanted = project["dependencies"] + [each for extra in extras for each in offered[extra]]
    # mpy-cross has no wheel for Alpine and its like, where `flash` then installs source.
    has_compiler = sys.platform != "linux" or platform.libc_ver()[0] == "glibc"
    return sorted(each for each in wanted if has_compiler or not each.startswith("mpy-cross"))


def venv_identity() -> str:
    """What .venv cannot outlive: its place, and the version of the Python that it links to."""
    try:
        version = subprocess.check_output(
            [PYTHON, "-I", "-S", "-c", "import sys; print(sys.version_info[:2])"],
            stderr=subprocess.DEVNULL,
            text=True,
        )
    except (OSError, subprocess.CalledProcessError):
        version = "no Python"
    return f"{ROOT!a} {version.strip()}"


def libraries_in_venv() -> set[str]:
    """The names of its CircuitPython libraries. docs/parts.md has owners add their own."""
    folders = [*VENV.glob("lib/python*/site-packages"), VENV / "Lib/site-packages"]
    found = [each for folder in folders for each in folder.glob("*circuitpython*.dist-info")]
    return {each.name.split("-")[0].replace("_", "-") for each in found}


def prepare(extras: set[str]) -> None:
    """Make .venv and install the project, as far as that has not been done."""
    settings = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = set(STAMP.read_text().splitlines()) if STAMP.exists() else set()
    is_sound = venv_identity() in stamp
    done = stamp if is_sound and settings in stamp else set()
    if done and extras <= done:
        return
    wanted = requirements(extras)
    if done:
        doing = f"Adding the packages for {', '.join(sorted(extras - done))} to .venv"
    elif is_sound:
        doing = "Updating .venv, as pyproject.toml has changed"
    else:
        doing = "Setting up .venv (once; about a minute)"
    print(f"{doing}...", file=sys.stderr, flush=True)
    libraries = libraries_in_venv()
    if not is_sound:
        run_step(
            [sys.executable, "-m", "venv", "--clear", str(VENV)],
            "could not make a virtual environment. On Debian or Ubuntu, install python3-venv.",
        )
    adafruits = [each for each in wanted if each.startswith("adafruit-")]
    for arguments in (
        [each for each in wanted if each not in adafruits],
        ["--no-deps", *adafruits, *NEEDED_BY_ADAFRUITS, "-e", str(ROOT)],
    ):
        run_step(
            [str(PYTHON), "-m", "pip", "install", *arguments],
            "pip could not install the dependencies. Check the network, then run this again.",
        )
    STAMP.write_text("\n".join({venv_identity(), settings, *done, *extras}))
    if owners := sorted(libraries - libraries_in_venv()):
        run_step(
            [str(PYTHON), "-m", "pip", "install", "--no-deps", *owners],
            f"pip could not put your libraries back: {', '.join(owners)}. See docs/parts.md.",
        )


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"start.py: needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["extras"]:
        prepare(set(arguments[1:]))
        return 0
    testing = arguments[:1] == ["test"]
    prepare({"test"} if testing else set())
    # -P keeps the current folder off sys.path, where a code.py would hide Python's own.
    command = [str(PYTHON), "-P", "-m"]
    if testing:
        if not any(os.path.exists(each.partition("::")[0]) for each in arguments[1:]):
            os.chdir(ROOT)  # no tests in this folder were named, so ours are meant
        command += ["pytest", "-n", "auto", *arguments[1:]]
    else:
        command += ["quadrille_tools", *arguments]
        os.environ["QUADRILLE_START_SCRIPT"] = sys.argv[0]  # for advice on what to type next
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
