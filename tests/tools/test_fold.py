"""Folding constants changes what a program costs, and not what it does."""

import pytest

from quadrille_tools.fold import fold_constants


def folded(source):
    return fold_constants({"a.py": source})["a.py"]


def test_a_constant_goes_and_every_line_keeps_its_number():
    source = "_A = 3\n_B, _C = (\n_A << 1, -1)\nD = _B\ndef f(): return 'é', _A ** _C, D\n"
    assert folded(source) == "\n\n\n\ndef f(): return 'é', 3 ** (-1), 6\n"


def test_a_constant_may_have_its_methods_called():
    assert folded("_N = 7\nx = _N.to_bytes(1, 'big')") == "\nx = (7).to_bytes(1, 'big')"


def test_constants_are_followed_through_imports_and_unneeded_imports_go():
    program = {
        "p/c.py": "from .b import TWICE as T, f\nfrom p import N\nx = f(T + N)\n",
        "p/b.py": "from p import N\nTWICE = 2 * N\n",
        "p/__init__.py": "M, N = range(2)\n",
    }
    assert fold_constants(program) == {
        "p/c.py": "from p.b import f\n\nx = f(2 + 1)\n",
        "p/b.py": "\n\n",
        "p/__init__.py": "\n",
    }


def test_what_an_owners_game_may_import_stays():
    program = {"quadrille/views/a.py": "from b import N\nM = 2\n", "b.py": "N = 1\n"}
    assert fold_constants(program) == program


def test_what_a_caller_imports_stays():
    assert fold_constants({"a.py": "M = 1\nN = 2\n"}, "from a import N") == {"a.py": "\nN = 2\n"}


def test_a_private_constant_that_another_module_asks_for_stays():
    program = {"a.py": "_N = 1\n_M = 2\n", "b.py": "import a\ndef f():\n from a import _N\na._M\n"}
    assert fold_constants(program) == program


@pytest.mark.parametrize(
    "source",
    [
        "_N = 1\n_N += 1\nx = _N",
        "_N = 1\ndef f():\n global _N\n _N = 2\nx = _N",
        "_N = 1\ndef f(_N): return _N",
        "_N = 1\nclass C:\n _N = 2\n x = _N",
        "N = 1\nx = N\nimport a\na.N = 2",
        "_N = 1\nx = f'{_N}'",
        "_N = 1\nfrom b import *\nx = _N",
        "if y:\n _N = 1\nx = _N",
        "_N = 1; y = 2",
        "_N = True\nx = _N",
        "_N = 1 << 30\nx = _N",
        "_N = 1 // 0\nx = _N",
        "_n = 1\nx = _n",
        "TYPE_CHECKING = False\nx = TYPE_CHECKING",
    ],
)
def test_anything_doubtful_is_left_alone(source):
    assert folded(source) == source
