"""Gives each function's variables one-letter names.

In source the long ones fill the drive, and a board keeps each that it has read in its heap
for good. A compiler drops them all, except those of arguments.
"""

import ast
import builtins
import string
from collections import Counter
from collections.abc import Iterator

from quadrille_tools.shorten import PUBLIC


def shorten_locals(sources: dict[str, str], callers: str = "") -> dict[str, str]:
    """Takes and returns a whole program's source, by path. `callers` is other code that uses it."""
    trees = {path: ast.parse(source) for path, source in sources.items()}
    keywords, public = set(), {"__init__"}
    for path, tree in (*trees.items(), ("", ast.parse(callers))):
        for node in ast.walk(tree):
            match node:
                case ast.keyword(str(name)):
                    keywords.add(name)
                case ast.FunctionDef(name) if path.startswith(PUBLIC) and name[0] != "_":
                    public.add(name)
    return {path: _rewrite(sources[path], tree, keywords, public) for path, tree in trees.items()}


def _rewrite(source: str, tree: ast.Module, keywords: set[str], public: set[str]) -> str:
    outside, functions = _split(tree)
    # With none of these among them, a name that a function binds is its own throughout.
    shared = {*dir(builtins), *(name for node in outside for name in _names_of(node))}
    for node in ast.walk(tree):
        if isinstance(node, ast.Global):
            shared.update(node.names)
    if "*" in shared:
        return source
    lines = source.encode().split(b"\n")
    changes: list[tuple[int, int, str, str]] = []
    for function in functions:
        named = set(keywords)
        if function.name in public:  # an owner's game may name any of its arguments
            named |= {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
        changes += _changes(function, shared, named - {"self"})
    for row, column, old, new in sorted(changes, reverse=True):
        line = lines[row - 1]
        lines[row - 1] = line[:column] + new.encode() + line[column + len(old.encode()) :]
    return b"\n".join(lines).decode()


def _split(tree: ast.Module) -> tuple[list[ast.AST], list[ast.FunctionDef]]:
    """The nodes that are within no function, and the functions among them."""
    outside: list[ast.AST] = [tree]
    for node in outside:
        if not isinstance(node, ast.FunctionDef):
            outside.extend(ast.iter_child_nodes(node))
    return outside, [node for node in outside if isinstance(node, ast.FunctionDef)]


def _changes(
    function: ast.FunctionDef, shared: set[str], named: set[str]
) -> Iterator[tuple[int, int, str, str]]:
    """Each as (line, column, old name, new name). Arguments in `named` stay."""
    nodes = list(ast.walk(function))
    bound, kept, places = set(), set(shared), []
    for node in nodes:
        match node:
            case ast.Name(name, context):
                places.append((node.lineno, node.col_offset, name))
                if isinstance(context, ast.Store):
                    bound.add(name)
            case ast.arg(name):
                places.append((node.lineno, node.col_offset, name))
                (kept if name in named else bound).add(name)
            # Before Python 3.12, `ast` does not tell where a name stands within an f-string.
            case ast.JoinedStr() | ast.ClassDef():
                kept.update(name for part in ast.walk(node) for name in _names_of(part))
            case _:
                kept.update(_names_of(node))
    uses = Counter(name for _, _, name in places)
    free = (letter for letter in string.ascii_letters if letter not in kept | set(uses))
    longer = (name for name, _ in uses.most_common() if name in bound - kept and len(name) > 1)
    short = dict(zip(longer, free, strict=False))  # if the letters run out, the rest stay
    return ((row, column, name, short[name]) for row, column, name in places if name in short)


def _names_of(node: ast.AST) -> list[str]:
    """The variables that a node itself binds or uses."""
    match node:
        case ast.Name(name) | ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.ExceptHandler(_, str(name)):
            return [name]
        case ast.alias(name, other):
            return [other or name.partition(".")[0]]
        case ast.Nonlocal(names):
            return names
    return []
