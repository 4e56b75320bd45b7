"""Writes named integer constants into the code that uses them.

On a board, each use of a name is a dictionary look-up, and each name takes heap for good.
A constant is an UPPER_CASE name that its module binds once, at the top level, to a small
integer. It stays defined only if something may still ask for it. Lines keep their numbers.
"""

import ast
import operator
from collections import Counter
from collections.abc import Callable, Iterator
from importlib.util import resolve_name
from typing import Any

Constants = dict[str, int]
_SMALL = range(-(1 << 30), 1 << 30)  # a larger int is an object, better shared than repeated
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
}
# An owner's game may import any name from these, even one that they have only imported.
_PUBLIC = ("quadrille.games", "quadrille.views", "quadrille.opponents")


def fold_constants(sources: dict[str, str], callers: str = "") -> dict[str, str]:
    """Takes and returns the stripped source of a whole program, by path, such as "a/b.py".

    `callers` is other code that uses it.
    """
    # The first round drops imports, and so leaves definitions for the second to drop.
    return _fold(_fold(sources, callers), callers)


def _fold(sources: dict[str, str], callers: str) -> dict[str, str]:
    paths = {path[:-3].removesuffix("/__init__").replace("/", "."): path for path in sources}
    trees = {module: _parse(sources[path], path) for module, path in paths.items()}
    nodes = [node for tree in (*trees.values(), ast.parse(callers)) for node in ast.walk(tree)]
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    changed = {node.attr for node in attributes if not isinstance(node.ctx, ast.Load)}
    # Names that another module may ask for: as module.NAME, or by getattr and the like.
    asked = {node.attr for node in attributes}
    asked |= {str(node.value) for node in nodes if isinstance(node, ast.Constant)}
    imported = {
        (node.module, alias.name)
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    fixed = {module: _bound_once(tree) - changed for module, tree in trees.items()}
    known: dict[str, Constants] = {module: {} for module in trees}
    while sum(_learn(trees[each], fixed[each], known[each], known) for each in trees):
        pass  # a constant may be made from one in a module that comes later
    return {
        path: _rewrite(
            sources[path],
            trees[module],
            known[module],
            needed=asked | {name for home, name in imported if home == module},
            public=module.startswith(_PUBLIC),
        )
        for module, path in paths.items()
    }


def _parse(source: str, path: str) -> ast.Module:
    """With every import made absolute."""
    tree, package = ast.parse(source), path.rpartition("/")[0].replace("/", ".")
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level:
            node.module = resolve_name("." * node.level + (node.module or ""), package)
            node.level = 0
    return tree


def _bound_once(tree: ast.Module) -> set[str]:
    """The upper-case names that nothing in a module binds a second time, in any scope."""
    bindings: Counter[str] = Counter()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            bindings[node.id] += 1
        elif isinstance(node, ast.alias):
            bindings[node.asname or node.name] += 1
        elif isinstance(node, ast.arg):
            bindings[node.arg] += 1
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler):
            bindings[node.name or ""] += 1
    if bindings["*"]:
        return set()
    return {name for name, count in bindings.items() if count == 1 and name.isupper()}


def _learn(tree: ast.Module, fixed: set[str], own: Constants, known: dict[str, Constants]) -> int:
    """Add a module's constants to `own`. Returns how many were new."""
    before = len(own)
    for statement in tree.body:
        for name, value in _bindings(statement, own, known):
            if name in fixed and value is not None and value in _SMALL:
                own[name] = value
    return len(own) - before


def _bindings(
    statement: ast.stmt, own: Constants, known: dict[str, Constants]
) -> Iterator[tuple[str, int | None]]:
    match statement:
        case ast.ImportFrom(str(module), names):
            for alias in names:
                yield alias.asname or alias.name, known.get(module, {}).get(alias.name)
        case ast.Assign([ast.Name(name)], value):
            yield name, _value(value, own)
        case ast.Assign([ast.Tuple(targets)], value):
            values: list[int | None] = []
            match value:
                case ast.Tuple(items):
                    values = [_value(item, own) for item in items]
                case ast.Call(ast.Name("range"), [ast.Constant(count)]) if count == len(targets):
                    values = list(range(len(targets)))
            names_only = [target.id for target in targets if isinstance(target, ast.Name)]
            if len(names_only) == len(targets) == len(values):
                yield from zip(names_only, values, strict=True)


def _value(node: ast.expr, own: Constants) -> int | None:
    match node:
        case ast.Constant(int(value)) if not isinstance(value, bool):
            return value
        case ast.Name(name):
            return own.get(name)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            operands = [_value(left, own), _value(right, own)]
            operate = _OPERATORS[type(sign)]
        case ast.UnaryOp(unary, operand) if type(unary) in _OPERATORS:
            operands, operate = [_value(operand, own)], _OPERATORS[type(unary)]
        case _:
            return None
    try:
        return None if None in operands else int(operate(*operands))
    except (ArithmeticError, ValueError):
        return None  # the board will report it, with its line


def _rewrite(source: str, tree: ast.Module, own: Constants, needed: set[str], public: bool) -> str:
    nodes = list(ast.walk(tree))
    # Before Python 3.12, `ast` does not tell where a name stands within an f-string.
    quoted = {part for node in nodes if isinstance(node, ast.JoinedStr) for part in ast.walk(node)}
    uses = [node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
    dotted = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    folded = {
        node: f"({own[node.id]})" if own[node.id] < 0 or node in dotted else str(own[node.id])
        for node in uses
        if node.id in own and node not in quoted
    }
    unused = {*own, "TYPE_CHECKING"} - needed - {node.id for node in uses if node not in folded}

    lines = source.encode().split(b"\n")
    for node in sorted(folded, key=lambda node: -node.col_offset):
        line = lines[node.lineno - 1]
        before, after = line[: node.col_offset], line[node.end_col_offset :]
        lines[node.lineno - 1] = before + folded[node].encode() + after
    starts = Counter(statement.lineno for statement in tree.body)
    for statement in tree.body:
        first, last = statement.lineno, statement.end_lineno or statement.lineno
        alone = not statement.col_offset and starts[last] == (first == last)
        rest = _without(statement, unused, public) if alone else None
        if rest is not None:
            lines[first - 1 : last] = [rest.encode()] + [b""] * (last - first)
    return b"\n".join(lines).decode()


def _without(statement: ast.stmt, unused: set[str], public: bool) -> str | None:
    """What is left of a statement that need not bind these names; None to leave it alone."""
    match statement:
        case ast.ImportFrom(module, names) if not public:
            left = [alias for alias in names if (alias.asname or alias.name) not in unused]
            return ast.unparse(ast.ImportFrom(module, left, 0)) if left else ""
        case ast.Assign([ast.Name("TYPE_CHECKING")]) if "TYPE_CHECKING" in unused:
            return ""
        case ast.Assign([target]):
            names_bound = [ast.unparse(each) for each in getattr(target, "elts", [target])]
            if all(name in unused and (name[0] == "_" or not public) for name in names_bound):
                return ""
    return None
