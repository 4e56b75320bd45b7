"""Guesses which built-in type an expression has, where one file makes that plain."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from quadrille_tools.check.device import METHODS


def walk_scopes(tree: ast.Module) -> Iterator[tuple[ast.AST, int]]:
    """Every node, with the line of the function that it is in; 0 outside any."""
    stack: list[tuple[ast.AST, int]] = [(tree, 0)]
    while stack:
        node, scope = stack.pop()
        yield node, scope
        inner = node.lineno if isinstance(node, ast.FunctionDef) else scope
        stack += ((child, inner) for child in ast.iter_child_nodes(node))


class Kinds:
    """A name has a kind if every assignment to it, or its annotation, gives that one."""

    def __init__(self, annotated: ast.Module) -> None:
        self._seen: dict[tuple[int, str], set[str | None]] = defaultdict(set)
        kinds: dict[ast.AST, str | None] = {}
        for node, scope in walk_scopes(annotated):  # a parent comes before its children
            match node:
                case ast.arg(name, annotation):
                    self._seen[scope, name].add(_annotated(annotation))
                case ast.AnnAssign(target, annotation):
                    kinds[target] = _annotated(annotation)
                case ast.Assign(targets, value):
                    kinds |= dict.fromkeys(targets, _evident(value))
                case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                    self._seen[_key(node, scope)].add(kinds.get(node))

    def of(self, node: ast.expr, scope: int) -> str | None:
        if not isinstance(node, ast.Name | ast.Attribute):
            return _evident(node)
        kinds = self._seen.get(_key(node, scope)) or self._seen.get(_key(node, 0), set())
        return next(iter(kinds)) if len(kinds) == 1 else None


def _key(node: ast.Name | ast.Attribute, scope: int) -> tuple[int, str]:
    name = ast.unparse(node)
    return 0 if name.startswith("self.") else scope, name


def _annotated(annotation: ast.expr | None) -> str | None:
    if isinstance(annotation, ast.Subscript):
        annotation = annotation.value
    return annotation.id if isinstance(annotation, ast.Name) and annotation.id in METHODS else None


def _evident(node: ast.expr) -> str | None:
    match node:
        case ast.Constant(value) if type(value).__name__ in METHODS:
            return type(value).__name__
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("array"), name)) if name in METHODS:
            return name
        case ast.JoinedStr():
            return "str"
        case ast.Tuple():
            return "tuple"
    return None
