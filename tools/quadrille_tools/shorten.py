"""Renames what no owner's game can see, so that the firmware takes less heap.

A board keeps every name that it has ever loaded, in tables that double in size. The 631st
name asks for 3.8 KB in one piece, and the 1,271st for 7.7 KB. So names that only one module
knows are taken from one short list, and those that modules share become names that
CircuitPython already has in flash. A traceback keeps its files and lines, but its functions
have stand-in names; `flash --source` installs the real ones.
"""

import ast
import builtins
import io
import itertools
import keyword
import string
import tokenize
from collections.abc import Iterator

from quadrille_tools.native_names import foreign, in_flash

# An owner's game may use any name in these, or clash with a short one by subclassing.
PUBLIC = ("quadrille/games/", "quadrille/views/", "quadrille/opponents/", "quadrille/loader.py")


def shorten_names(sources: dict[str, str], callers: str = "") -> dict[str, str]:
    """Takes and returns a whole program's source, by path. `callers` is other code that uses it."""
    trees = {path: ast.parse(source) for path, source in sources.items()}
    taken = {name for source in sources.values() for name, _ in _words(source)}
    kept = {"self", *(name for name, _ in _words(callers)), *_spelt_out(ast.parse(callers))}
    kept.update(part for path in sources for part in path.removesuffix(".py").split("/"))
    for path, tree in trees.items():
        kept.update(_spelt_out(tree))
        if path.startswith(PUBLIC):
            kept.update(name for name in _stored(tree) if not name.startswith("_"))
            kept.update(_members(tree))
    shared = {name for tree in trees.values() for name in _shared(tree)}
    defined = {
        path: {name for name in _stored(tree) if not name.startswith("__")} - kept
        for path, tree in trees.items()
    }
    own = {path: names - shared - foreign() for path, names in defined.items()}
    # A class and those that it inherits from, or passes on to, share their objects.
    families = [
        {name for other in _lineage(path, trees) for name in own[other]}
        | {name for name, _ in _words(sources[path])}
        for path in trees
    ]
    short: dict[str, str] = {}
    for name in sorted(set().union(*own.values())):
        used = {short.get(other) for family in families if name in family for other in family}
        short[name] = next(new for new in _short_names() if new not in used and new not in taken)
    ours = {name for tree in trees.values() for name in _defined(tree)} & shared
    free = (
        name
        for name in in_flash()
        if name not in taken and name not in kept and not keyword.iskeyword(name)
    )
    stand_ins = [name for name in free if not hasattr(builtins, name)]
    # If these run out, the rest keep their names. Which name gets which moves a long replay's
    # time by up to 9%, so run `quadrille bench device borromeo` after changing the order.
    short |= zip(sorted(ours & set().union(*defined.values()) - foreign()), stand_ins, strict=False)
    return {path: _renamed(source, short) for path, source in sources.items()}


def _shared(tree: ast.Module) -> Iterator[str]:
    """The names by which a module may reach beyond itself and its own objects."""
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(ast.Name("self")):
                pass
            case ast.Attribute(_, name) | ast.keyword(str(name)) | ast.alias(name):
                yield name


def _spelt_out(tree: ast.Module) -> Iterator[str]:
    """The names that stand where renaming cannot follow: in strings, or for modules."""
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(name)):
                yield name
            case ast.Import(names):
                yield from (part for alias in names for part in alias.name.split("."))
            case ast.ImportFrom(str(module), names):
                yield from module.split(".")
                if not (node.level or module.startswith("quadrille")):
                    yield from (alias.name for alias in names)
            case ast.JoinedStr():  # before Python 3.12, this is one token
                yield from (part.id for part in ast.walk(node) if isinstance(part, ast.Name))
                yield from (part.attr for part in ast.walk(node) if isinstance(part, ast.Attribute))


def _defined(tree: ast.Module) -> Iterator[str]:
    """As `_stored`, without the attributes that it only reads, which may be anyone's."""
    read = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    yield from set(_stored(tree)) - read
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(_, name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.Module(body):
                yield from _bound_in(body)


def _bound_in(body: list[ast.stmt]) -> Iterator[str]:
    for statement in body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield statement.name
        else:
            for node in ast.walk(statement):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    yield node.id


def _members(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            yield from _bound_in(node.body)
        elif isinstance(node, ast.Attribute):
            yield node.attr


def _stored(tree: ast.Module) -> Iterator[str]:
    """The names that a compiled module holds. Local variables are only numbers there."""
    yield from _bound_in(tree.body)
    yield from _members(tree)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.FunctionDef):
            yield node.name


def _lineage(path: str, trees: dict[str, ast.Module]) -> list[str]:
    """A module, and each that has a class named like one that it inherits from."""
    classes = {
        each: [node for node in tree.body if isinstance(node, ast.ClassDef)]
        for each, tree in trees.items()
    }
    found = [path]
    for each in found:
        bases = {ast.unparse(b).rpartition(".")[2] for node in classes[each] for b in node.bases}
        for other in trees:
            if other not in found and any(node.name in bases for node in classes[other]):
                found.append(other)
    return found


def _short_names() -> Iterator[str]:
    for length in itertools.count(1):
        for letters in itertools.product(string.ascii_letters, repeat=length):
            yield "_" + "".join(letters)


def _words(source: str) -> Iterator[tuple[str, tuple[int, int]]]:
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.NAME:
            yield token.string, token.start


def _renamed(source: str, short: dict[str, str]) -> str:
    lines = source.split("\n")
    for name, (number, column) in reversed(list(_words(source))):
        if name in short:
            line = lines[number - 1]
            lines[number - 1] = line[:column] + short[name] + line[column + len(name) :]
    return "\n".join(lines)
