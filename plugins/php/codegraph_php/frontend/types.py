"""Types, as the code declares them and as docblocks write them.

A type that says nothing about targets, such as `mixed` or `callable`, is `NOTHING`, so that values flow
through it. Null is left out.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from codegraph.plugin import NOTHING, UNKNOWN, Ref, parts, terms
from codegraph_php.frontend.lowering import Lowering
from codegraph_php.names import ARRAY, NULL, NUMBER, STRING, Space

if TYPE_CHECKING:
    from tree_sitter import Node

_TOKEN = re.compile(r"""\$\w+|[\w\\][\w\\-]*(?:::[\w*]+)?|'[^']*'|"[^"]*"|\.\.\.|\[\]|\S""")
_UNSAID = re.compile(r"mixed|object|resource|scalar|array-key|(pure-)?callable|\\?closure|\w+-of|.*::.*")
_NULLS = ("null", "void", "never", "false", "no-return")
_NUMBERS = re.compile(r"([\w-]+-)?int(eger|-mask)?|float|double|bool(ean)?|true|numeric|number|\d+")
_STRINGS = re.compile(r"([\w-]+-)?string|['\"].*")
_ARRAYS = re.compile(r"([\w-]+-)?(array|list)")
_ITERABLES = ("Traversable", "Iterator", "Generator", "ArrayIterator")


@Lowering.handles_type("named_type", "primitive_type", "bottom_type")
def simple_type(b: Lowering, node: Node) -> Ref:
    basic = _basic(b, b.text(node).lower(), ())
    if basic is not None or not parts(node):
        return basic or NOTHING
    return b.add(terms.Instance(b.class_at(parts(node)[0])))


@Lowering.handles_type("optional_type", "union_type", "intersection_type", "disjunctive_normal_form_type")
@Lowering.handles_type("type_list")
def compound_type(b: Lowering, node: Node) -> Ref:
    return _any_of(b, [b.lower_type(each) for each in parts(node)])


def is_vague(b: Lowering, type: Ref) -> bool:
    """Whether a type leaves out the type arguments that its values may have, as a bare `array` does."""
    term = b.terms[type]
    if not isinstance(term, terms.Instance) or any(each != UNKNOWN for each in term.arguments):
        return not type
    named = b.terms[term.type]
    if isinstance(named, terms.Member) and isinstance(module := b.terms[named.base], terms.Module):
        name = module.specifier.removeprefix(Space.CLASS)
        return name in _ITERABLES or b.is_foreign(name)
    return isinstance(named, terms.Name) and named.name in (ARRAY, *_ITERABLES)


def declared_type(b: Lowering, documented: Ref, declared: Ref) -> Ref:
    """A docblock's type comes first, unless it adds nothing or names no class."""
    adds_nothing = documented == declared or (declared and is_vague(b, documented) and is_vague(b, declared))
    return declared if adds_nothing else b.first(documented, declared)


def _any_of(b: Lowering, items: list[Ref]) -> Ref:
    """Where one alternative says nothing, the value is partly unknown."""
    kept = [each for each in items if each != b.instance(NULL)]
    return b.union(*[each or UNKNOWN for each in kept]) if any(kept) else NOTHING


def _basic(b: Lowering, name: str, arguments: tuple[Ref, ...]) -> Ref | None:
    """The type with a name in lower case, unless that is a class's."""
    if name in _NULLS:
        return b.instance(NULL)
    if name in ("class-string", "interface-string"):
        return b.add(terms.ClassOf(arguments[0])) if arguments else NOTHING
    if _ARRAYS.fullmatch(name):
        return b.array(*arguments[-1:])
    if name == "iterable":
        return b.instance("Traversable", *arguments)
    if _UNSAID.fullmatch(name):
        return NOTHING
    if _STRINGS.fullmatch(name):
        return b.instance(STRING)
    return b.instance(NUMBER) if _NUMBERS.fullmatch(name) else None


class DocType:
    """Reads types from the text of a docblock's tag, in the syntax of PHPStan and Psalm."""

    def __init__(self, b: Lowering, text: str) -> None:
        self._b, self._tokens = b, _TOKEN.findall(text)[::-1]

    def peek(self) -> str:
        """The next token; "" at the end."""
        return self._tokens[-1] if self._tokens else ""

    def next(self) -> str:
        """Take the next token."""
        return self._tokens.pop() if self._tokens else ""

    def skip(self, *tokens: str) -> bool:
        """Take the next token if it is one of these."""
        return self.peek() in tokens and bool(self.next())

    def is_at_call(self) -> bool:
        """Whether a name and an opening bracket come next."""
        return self._tokens[-2:-1] == ["("]

    def variable(self) -> str:
        """The variable that comes next; "" if none does."""
        while self.skip("&", "..."):
            pass
        return self.next() if self.peek().startswith("$") else ""

    def type(self) -> Ref:
        """The type that comes next."""
        items = [self._array_of()]
        while not "".join(self._tokens[-2:-1]).startswith(("$", ".")) or self._tokens[-2] == "$this":
            if not self.skip("|", "&"):
                break
            items.append(self._array_of())
        return _any_of(self._b, items) if len(items) > 1 else items[0]

    def _array_of(self) -> Ref:
        self.skip("?")
        type = self._grouped() if self.skip("(") else self._named()
        while self.skip("[]"):
            type = self._b.array(type)
        return type

    def _grouped(self) -> Ref:
        type = NOTHING if self.variable() else self.type()
        if self.skip("is"):
            self.skip("not")
            self.type()
            type = _any_of(self._b, [self.type() for mark in "?:" if self.skip(mark)])
        self.skip(")")
        return type

    def _named(self) -> Ref:
        b, name = self._b, self.peek()
        if not re.match(r"[\w\\'\"]|\$this$", name):
            return NOTHING
        lower = self.next().lower()
        if lower.endswith(("callable", "closure")) and self.skip("("):
            return self._function()
        if lower.endswith(("array", "list", "object")) and self.skip("{"):
            return self._shape()
        arguments = tuple([each or UNKNOWN for _, each in self._list(">")]) if self.skip("<") else ()
        if name in b.templates:
            return b.add(terms.Instance(b.templates[name]))
        if (basic := _basic(b, lower, arguments)) is not None:
            return basic
        return b.add(terms.Instance(b.named(Space.CLASS, "static" if name == "$this" else name), arguments))

    def _function(self) -> Ref:
        b = self._b
        parameters = [
            b.declaration(terms.Parameter("", type=type, optional=True)) for _, type in self._list(")")
        ]
        result = self._array_of() if self.skip(":") else NOTHING
        return b.declaration(terms.Function("", tuple(parameters), result or UNKNOWN, abstract=True))

    def _shape(self) -> Ref:
        b, entries = self._b, self._list("}")
        items = [type or UNKNOWN for _, type in entries]
        if all(key in ("", str(position)) for position, (key, _) in enumerate(entries)):
            return b.add(terms.Tuple(tuple(items)))
        return b.array(b.add(terms.Possibly(b.union(*items))))

    def _list(self, end: str) -> list[tuple[str, Ref]]:
        """The types up to a closing bracket, each with its key if it has one."""
        entries = []
        while self.peek() and not self.skip(end):
            is_keyed = self._tokens[-2:-1] == [":"] or self._tokens[-3:-1] == [":", "?"]
            key = self.next() if is_keyed else ""
            while self.skip("?", ":", "covariant", "contravariant"):
                pass
            entries.append((key, self.type()))
            while self.peek() not in (end, "") and self.next() != ",":
                pass
        return entries
