"""The data that a configuration program spells out, read without running it.

Strings, arrays, objects, constants, one-line helper functions and the usual ways to build a path are
evaluated. Anything else is None. An absolute path starts with `ROOT`, which stands for the repository.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from codegraph.plugin import grammar, parse, part, parts

if TYPE_CHECKING:
    from tree_sitter import Node

ROOT = "/<root>"
REGEX = "regex:"
"""Prefixes the source of a regular expression."""

_TRANSPARENT = (
    "parenthesized_expression",
    "as_expression",
    "satisfies_expression",
    "template_substitution",
    "computed_property_name",
    "return_statement",
    "non_null_expression",
    "spread_element",
)


class Program:
    """One configuration file. It is taken to run in the folder `home`."""

    def __init__(self, path: str, text: str, home: str) -> None:
        self._file, self._home = f"{ROOT}/{path}", f"{ROOT}/{home}".rstrip("/")
        root = parse(grammar("tree_sitter_typescript", "language_typescript"), text.encode())
        self._nodes = list(_descendants(root))
        self._declared = {
            _text(name): node.child_by_field_name("value") or node
            for node in self._nodes
            if node.type in ("variable_declarator", "function_declaration")
            and (name := node.child_by_field_name("name"))
        }
        self._active: set[int] = set()

    def settings(self, *names: str) -> Iterator[tuple[str, Any]]:
        """What is given to a property with one of these names anywhere, with the name.

        `alias.x = y` and `alias.set(x, y)` each give `{x: y}`.
        """
        for node in self._nodes:
            first, *others = parts(node) or [node]
            if node.type == "shorthand_property_identifier" and _text(node) in names:
                yield _text(node), self.value(node)
            elif node.type in ("pair", "assignment_expression") and others:
                holder = first.child_by_field_name("object")
                name = self._key(first)
                if holder and (outer := self._key(holder)) in names:
                    yield outer, {name: self.value(others[-1])}
                elif name in names:
                    yield name, self.value(others[-1])
            elif node.type == "call_expression" and self._key(first) == "set" and len(parts(others[-1])) == 2:
                for name in set(names) & set(re.findall(r"\.(\w+)\s*\.set\b", _text(first))):
                    key, value = map(self.value, parts(others[-1]))
                    yield name, {str(key): value}

    def value(self, node: Node | None, scope: Mapping[str, Any] | None = None) -> Any:
        """The value of an expression. `scope` holds the arguments of the helper that it is in."""
        if node is None or node.id in self._active:
            return None
        self._active.add(node.id)
        value = self._evaluate(node, scope or {})
        self._active.discard(node.id)
        return value

    def _evaluate(self, node: Node, scope: Mapping[str, Any]) -> Any:
        inner, text = parts(node), _text(node)
        match node.type:
            case "string" | "template_string":
                return _joined([self.value(each, scope) for each in inner])
            case "binary_expression" if part(node, "+"):
                return _joined([self.value(each, scope) for each in inner])
            case "string_fragment":
                return text
            case "escape_sequence":
                return text[1:]
            case "regex":
                return REGEX + _text(inner[0])
            case "array":
                return [self.value(each, scope) for each in inner]
            case "object":
                return {key: value for each in inner for key, value in self._entries(each, scope)}
            case "call_expression" | "new_expression":
                return self._call(inner[0], [self.value(each, scope) for each in parts(inner[-1])])
            case _ if text in ("__dirname", "import.meta.dirname"):
                return posixpath.dirname(self._file)
            case _ if text in ("__filename", "import.meta.url", "import.meta.filename"):
                return self._file
            case "identifier" | "shorthand_property_identifier":
                return scope[text] if text in scope else self.value(self._declared.get(text))
            case "member_expression":
                holder = self.value(inner[0], scope)
                if isinstance(holder, dict):
                    return holder.get(_text(inner[-1]))
                return holder if _text(inner[-1]) in ("pathname", "href") else None
            case "statement_block":
                return self.value(part(node, "return_statement"), scope)
        is_wrapper = inner and node.type in _TRANSPARENT
        return self.value(inner[0], scope) if is_wrapper else None

    def _entries(self, node: Node, scope: Mapping[str, Any]) -> list[tuple[str, Any]]:
        if node.type == "pair":
            return [(self._key(parts(node)[0]), self.value(parts(node)[-1], scope))]
        value = self.value(node, scope)
        if node.type == "spread_element":
            return list(value.items()) if isinstance(value, dict) else []
        return [(_text(node), value)]

    def _key(self, node: Node) -> str:
        """The name of a property, or the last name of an access."""
        node = node.child_by_field_name("property") or node.child_by_field_name("index") or node
        return str(self.value(node)) if node.type in ("string", "computed_property_name") else _text(node)

    def _call(self, callee: Node, arguments: list[Any]) -> Any:
        helper = self._declared.get(_text(callee))
        if helper and (body := helper.child_by_field_name("body")):
            written = parts(helper.child_by_field_name("parameters")) or parts(helper)[:1]
            names = [_text(each.child_by_field_name("pattern") or each).lstrip(".") for each in written]
            return self.value(body, dict(zip(names, arguments, strict=False)))
        if not all(isinstance(each, str) for each in arguments):
            return None
        match self._key(callee), arguments:
            case "resolve" | "cwd", _:
                start = posixpath.dirname(self._file) if _text(callee) == "require.resolve" else self._home
                return posixpath.normpath(posixpath.join(start, *arguments))
            case "join", [_, *_]:
                return posixpath.normpath("/".join(arguments))
            case "URL", [path, base]:
                return posixpath.normpath(
                    posixpath.join(posixpath.dirname(base), path)
                ) + "/" * path.endswith("/")
            case "dirname", [path]:
                return posixpath.dirname(path)
            case "fileURLToPath" | "normalizePath" | "normalize" | "realpathSync", [path]:
                return path
            case "RegExp", [pattern, *_]:
                return REGEX + pattern
        return None


def _descendants(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.named_children)


def _text(node: Node) -> str:
    return (node.text or b"").decode()


def _joined(pieces: list[Any]) -> str | None:
    return "".join(pieces) if all(isinstance(each, str) for each in pieces) else None
