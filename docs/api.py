"""Writes api.md, the API reference, from the docstrings of the public names."""

import ast
import copy
import enum
import functools
import importlib
import inspect
import itertools
import re
import sys
import textwrap
import types
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import Any

MODULES = (
    "codegraph",
    "codegraph.tools",
    "codegraph.testing",
    "codegraph.plugin",
    "codegraph.plugin.findings",
)
PAGE = Path(__file__).with_suffix(".md")
INTRODUCTION = """# API reference

Written from the docstrings by `docs/api.py`. The terms of `codegraph.plugin.terms` are in the
[plugin reference](plugins/reference.md)."""


def page() -> str:
    """The whole reference."""
    blocks = [INTRODUCTION]
    for module in map(importlib.import_module, MODULES):
        blocks += [f"## {module.__name__}", inspect.getdoc(module) or ""]
        for name, value, node, doc in public(module):
            blocks += [f"### {name}", f"```python\n{_header(node)}\n```", doc]
            if isinstance(node, ast.ClassDef):
                blocks.append("\n".join(_row(member, text) for member, text in members(value)))
    return "\n\n".join(filter(None, blocks)) + "\n"


def public(module: Any) -> Iterator[tuple[str, Any, ast.stmt, str]]:
    """Each public name of a module, with its value, definition and docstring. Functions come first."""
    names = getattr(module, "__all__", None) or [
        name for name in _definitions(module.__name__) if name[0] != "_"
    ]
    for name in sorted(names, key=lambda name: (not name.islower(), name != "Graph", name)):
        if not inspect.ismodule(value := getattr(module, name)):
            yield name, value, *_defined(module.__name__, name)


def members(owner: type) -> Iterator[tuple[ast.stmt, str]]:
    """The public fields and methods of a class, with those of its bases that are not public themselves."""
    seen = set()
    for base in owner.__mro__:
        is_listed = any(base.__name__ in getattr(sys.modules[name], "__all__", ()) for name in MODULES[:1])
        if base.__module__.startswith("codegraph") and (base is owner or not is_listed):
            node, _ = _definitions(base.__module__)[base.__name__]
            assert isinstance(node, ast.ClassDef)
            for name, (member, doc) in _documented(node.body).items():
                if inspect.isfunction(method := vars(base).get(name)) and isinstance(member, ast.Assign):
                    member, doc = _as_method(method)
                is_plain_constant = isinstance(member, ast.Assign) and not issubclass(owner, enum.Enum)
                if name[0] != "_" and name not in seen and (name == "code" or not is_plain_constant):
                    seen.add(name)
                    yield member, doc


def _as_method(method: Any) -> tuple[ast.stmt, str]:
    """A question's definition as its method has it: with no snapshot, and with plain types."""
    node, doc = copy.deepcopy(_definitions(method.__module__)[method.__name__])
    assert isinstance(node, ast.FunctionDef)
    del node.args.args[0]
    hints = typing.get_type_hints(method)
    for argument in (*node.args.args, *node.args.kwonlyargs):
        argument.annotation = ast.Name(_spelled(hints[argument.arg]).replace("Symbol | str", "Reference"))
    return node, doc


def _spelled(hint: Any) -> str:
    parts = [_spelled(each) for each in typing.get_args(hint)]
    if typing.get_origin(hint) in (typing.Union, types.UnionType):
        return " | ".join(parts)
    return f"{hint.__name__}[{', '.join(parts)}]".removesuffix("[]").replace("NoneType", "None")


def _defined(module: str, name: str) -> tuple[ast.stmt, str]:
    """A definition, followed through the imports that lead to it."""
    for node in _tree(module).body:
        for alias in node.names if isinstance(node, ast.ImportFrom) else ():
            if (alias.asname or alias.name) == name:
                return _defined(node.module or "", alias.name)
    return _definitions(module)[name]


@functools.cache
def _tree(module: str) -> ast.Module:
    return ast.parse(inspect.getsource(importlib.import_module(module)))


def _definitions(module: str) -> dict[str, tuple[ast.stmt, str]]:
    return _documented(_tree(module).body)


def _documented(body: list[ast.stmt]) -> dict[str, tuple[ast.stmt, str]]:
    found: dict[str, tuple[ast.stmt, str]] = {}
    for node, after in itertools.zip_longest(body, body[1:]):
        match node, after:
            case ast.FunctionDef(name) | ast.ClassDef(name), _:
                found[name] = node, ast.get_docstring(node) or ""
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)), ast.Expr(
                ast.Constant(str(doc))
            ):
                found[name] = node, inspect.cleandoc(doc)
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)), _:
                found[name] = node, ""
    return found


def _header(node: ast.stmt) -> str:
    if isinstance(node, ast.ClassDef):
        return f"class {node.name}({', '.join(map(ast.unparse, node.bases))})".removesuffix("()")
    if not isinstance(node, ast.FunctionDef):
        return re.sub(r" = attrs\.(field|Factory)\(.*", "", ast.unparse(node))
    result = ast.unparse(node.returns) if node.returns else "None"
    if any("property" in ast.unparse(each) for each in node.decorator_list):
        return f"{node.name}: {result}"
    return f"{node.name}({re.sub(r'^self(, )?', '', ast.unparse(node.args))}) -> {result}"


def _row(member: ast.stmt, doc: str) -> str:
    return f"- `{_header(member)}`" + ("\n" + textwrap.indent(" ".join(doc.split()), "  ") if doc else "")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
