"""Functions that call themselves, directly or through others in their file."""

import ast
from collections import deque
from collections.abc import Iterator


def recursion(tree: ast.Module) -> Iterator[tuple[int, str]]:
    functions = dict(_functions(tree, ""))
    calls = {name: _callees(name, node) & functions.keys() for name, node in functions.items()}
    reported: set[str] = set()
    for name, node in functions.items():
        if name not in reported and (cycle := _cycle(name, calls)):
            reported.update(cycle)
            yield (
                node.lineno,
                f"recursion ({' > '.join(cycle)}) can overflow the device's stack, which is "
                "about 20 calls deep: use a loop",
            )


def _functions(parent: ast.AST, prefix: str) -> Iterator[tuple[str, ast.FunctionDef]]:
    """With dotted names, such as Class.method and outer.inner."""
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.FunctionDef):
            yield prefix + node.name, node
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield from _functions(node, f"{prefix}{node.name}.")
        elif not isinstance(node, ast.expr):
            yield from _functions(node, prefix)


def _callees(name: str, function: ast.FunctionDef) -> set[str]:
    """Every dotted name that a call in this function might mean."""
    beside = name.removesuffix(function.name)
    is_method = any(argument.arg in ("self", "cls") for argument in function.args.args[:1])
    found = set()
    for node in ast.walk(function):
        match node:
            case ast.Call(ast.Name(callee)):
                found |= {callee, f"{name}.{callee}", callee if is_method else beside + callee}
            case ast.Call(ast.Attribute(ast.Name(owner), callee)):
                found.add(beside + callee if owner in ("self", "cls") else f"{owner}.{callee}")
    return found


def _cycle(start: str, calls: dict[str, set[str]]) -> list[str]:
    """The shortest chain of calls from `start` back to it; empty if there is none."""
    paths = deque([[start]])
    seen: set[str] = set()
    while paths:
        path = paths.popleft()
        for callee in sorted(calls[path[-1]] - seen):
            if callee == start:
                return [*path, start]
            seen.add(callee)
            paths.append([*path, callee])
    return []
