"""tools/start.py, with real virtual environments and no pip."""

import importlib.util
import shutil
import subprocess
import sys

import pytest

from quadrille_tools.cli import main
from quadrille_tools.commands import new
from support import TESTS


@pytest.fixture
def clone(tmp_path):
    (tmp_path / "clone/tools").mkdir(parents=True)
    for name in ("tools/start.py", "pyproject.toml"):
        shutil.copy(TESTS.parent / name, tmp_path / "clone" / name)
    return tmp_path / "clone"


def steps(clone, *extras):
    """The commands that setting up would run, each without its `python -m`."""
    spec = importlib.util.spec_from_file_location("start", clone / "tools/start.py")
    start, commands = importlib.util.module_from_spec(spec), []
    spec.loader.exec_module(start)

    def run_step(command, failure):
        commands.append(command[2:])
        if command[2] == "venv":
            subprocess.run([*command, "--without-pip"], check=True)

    start.run_step = run_step
    start.prepare(set(extras))
    return commands


def programs(clone, *extras):
    return [command[0] for command in steps(clone, *extras)]


def test_nothing_is_done_twice(clone):
    assert programs(clone) == ["venv", "pip", "pip"]
    assert programs(clone) == []
    assert programs(clone, "test") == programs(clone, "lint") == ["pip", "pip"]
    assert programs(clone) == programs(clone, "test") == programs(clone, "test", "lint") == []
    with (clone / "pyproject.toml").open("a") as file:
        file.write("# changed\n")
    assert programs(clone) == programs(clone, "test") == ["pip", "pip"]


def test_it_says_what_it_is_adding(clone, capsys):
    steps(clone)
    steps(clone, "test")
    steps(clone, "test", "lint")
    with (clone / "pyproject.toml").open("a") as file:
        file.write("# changed\n")
    steps(clone)
    assert capsys.readouterr().err.splitlines() == [
        "Setting up .venv (once; about a minute)...",
        "Adding the packages for test to .venv...",
        "Adding the packages for lint to .venv...",
        "Updating .venv, as pyproject.toml has changed...",
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
def test_new_advises_the_script_to_whoever_came_by_it(clone):
    steps(clone)
    python = clone / ".venv/bin/python"
    python.unlink()
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')  # which has the project
    python.chmod(0o755)
    assert steps(clone) == []
    command = [sys.executable, "tools/start.py", "new", "snort"]
    assert subprocess.check_output(command, cwd=clone, text=True).splitlines()[1:] == [
        "  python3 tools/start.py sim --with snort --watch",
        "  python3 tools/start.py test snort",
        "  python3 tools/start.py check snort",
        "  python3 tools/start.py flash --board BOARD --with snort",
    ]


@pytest.mark.parametrize("has_pytest", [True, False])
def test_new_advises_plain_commands_to_whoever_installed(tmp_path, monkeypatch, capsys, has_pytest):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(new, "find_spec", lambda name: has_pytest)
    assert main(["new", "my game"]) == 0
    said = capsys.readouterr().out
    assert '  pytest "my game"\n  quadrille check "my game"' in said
    assert ("pip install pytest" in said) != has_pytest


def test_an_unknown_extra_is_refused_before_anything_is_made(clone):
    with pytest.raises(SystemExit, match=r"no extra lnt\. Choose from test, lint"):
        steps(clone, "lnt")
    assert not (clone / ".venv").exists()


def test_a_moved_clone_gets_a_new_venv(clone):
    steps(clone)
    assert "venv" in programs(clone.rename(clone.with_name("moved")))


def test_a_new_venv_gets_the_owners_libraries_back(clone):
    steps(clone)
    packages = next(clone.glob(".venv/**/site-packages"))
    (packages / "adafruit_circuitpython_neopixel-6.3.11.dist-info").mkdir()
    last = steps(clone.rename(clone.with_name("moved")))[-1]
    assert last == ["pip", "install", "--no-deps", "adafruit-circuitpython-neopixel"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
@pytest.mark.parametrize("script", ["echo '(3, 99)'", "exit 103", None])
def test_a_python_that_is_upgraded_or_gone_gets_a_new_venv(clone, script):
    steps(clone)
    python = clone / ".venv/bin/python"
    python.unlink()
    if script:
        python.write_text(f"#!/bin/sh\n{script}\n")
        python.chmod(0o755)
    assert "venv" in programs(clone)
    assert programs(clone) == []


def test_pip_is_never_led_to_sysv_ipc(clone):
    _, plain, adafruits = steps(clone, "peer")
    assert not any("adafruit" in each for each in plain)
    assert "pillow" in str(plain) and "numba" in str(plain)
    assert "--no-deps" in adafruits and str(clone) in adafruits
