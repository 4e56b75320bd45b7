"""One-letter variables change nothing that a function does."""

import ast
import dis

import pytest

from quadrille_tools.bundle import firmware_files
from quadrille_tools.local_names import shorten_locals


def short(source, path="a.py", callers=""):
    return shorten_locals({path: source}, callers)[path]


def result_of(source):
    names = {}
    exec(source, names)
    return names["result"]


def test_the_commonest_variable_gets_the_first_free_letter():
    source = "a = 1\ndef f(first, second):\n\treturn 'é', second + second + first + a\n"
    assert short(source) == "a = 1\ndef f(c, b):\n\treturn 'é', b + b + c + a\n"


@pytest.mark.parametrize(
    "source",
    [
        "def f(total):\n return lambda more: total + more\nresult = f(3)(4)",
        "total = 3\ndef f():\n return [total for total in (4,)][0] + total\nresult = f()",
        "def f():\n return [len for len in (4,)][0] + len('abc')\nresult = f()",
        "def f():\n global total\n total = 7\ndef g():\n return total\nf()\nresult = g()",
        "def f(total):\n def g():\n  nonlocal total\n  total += 4\n g()\n return total\n"
        "result = f(3)",
        "def f(total, more):\n return int(f'{total:{more}}')\nresult = f(7, 1)",
        "def f(total, more=0):\n return total + more\nresult = f(3, more=4)",
        "def f(error=0):\n try: raise OSError(7)\n except OSError as error: return error.args[0]\n"
        "result = f()",
        "def f(floor=0):\n from math import floor\n return floor(7.5)\nresult = f()",
        "def f(total):\n import math as a\n return a.floor(total)\nresult = f(7.5)",
        "def f():\n class C:\n  total = 7\n return C.total\nresult = f()",
        "class C:\n total = 7\n def f(self, total=total): return total\nresult = C().f()",
        "from math import *\ndef f():\n return int([pi for pi in (4,)][0] + pi)\nresult = f()",
    ],
)
def test_a_name_that_is_more_than_a_variable_still_works(source):
    assert result_of(short(source)) == 7


def test_an_argument_that_others_may_name_stays():
    source = "class C:\n def play(self, move): return move\n def _undo(self, move): pass\n"
    assert short(source, "quadrille/games/base.py") == (
        "class C:\n def play(a, move): return move\n def _undo(a, b): pass\n"
    )
    assert "_undo(a, move)" in short(source, callers="c._undo(move=1)")


def steps_of(code):
    """Its instructions, with each variable numbered as it is first met."""
    numbers = {}
    for step in dis.get_instructions(code):
        if step.opname == "MAKE_CELL":  # these come in the order of the alphabet
            continue
        if hasattr(step.argval, "co_code"):
            yield from steps_of(step.argval)
        elif step.opcode in (*dis.haslocal, *dis.hasfree):
            if "DEREF" in step.opname or step.opname in ("LOAD_FAST", "STORE_FAST"):
                yield step.opname, numbers.setdefault(step.argval, len(numbers))
        else:
            yield step.opname, step.argval, step.positions.lineno


def test_the_firmware_compiles_to_the_same_steps():
    sources = {name: data.decode() for name, data in firmware_files().items() if ".py" in name}
    shorter = shorten_locals(sources)
    assert sum(map(len, shorter.values())) < 0.85 * sum(map(len, sources.values()))
    for name, source in sources.items():
        before, after = (compile(ast.parse(text), name, "exec") for text in (source, shorter[name]))
        assert list(steps_of(after)) == list(steps_of(before)), name
