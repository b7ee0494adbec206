"""The state of one file while it is lowered, and the symbols and paths that every handler needs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from tree_sitter import Node, Parser, Range

from codegraph import plugin
from codegraph.plugin import (
    NOTHING,
    UNKNOWN,
    Definition,
    EdgeKind,
    Ref,
    SymbolKind,
    Trait,
    child,
    part,
    parts,
)
from codegraph.plugin import terms as t
from codegraph_rust.names import CONDITION, type_name

_TEST = re.compile(r"(\w+::)*(test|bench|rstest|test_case|quickcheck)\b")
_TEST_ONLY = re.compile(r"cfg\((all\()?test\b")
_INERT = re.compile(
    r"(cfg|cfg_attr|derive|doc|inline|cold|allow|expect|warn|deny|must_use|repr|deprecated|default|path"
    r"|non_exhaustive|track_caller|macro_export|macro_use|rustfmt|serde)\b"
)


@dataclass(frozen=True)
class Place:
    """Where items are declared. A trait or `impl` has `members`, and an `impl` shapes their ids."""

    module: Ref
    parent: Ref
    inline_path: str = ""
    members: plugin.OpenScope | None = None
    qualifier: str | None = None
    suffix: str = ""
    exported: bool = False
    conditions: tuple[str, ...] = ()
    expansions: int = 0


class Lowering(plugin.Walker):
    """A walker that knows its module, and the attributes and comments before the current item.

    `blanks` are the values that say little of their type, such as `None` or `Vec::new()`. `result` is the
    declared result of the current function, and `returned` and `broken_with` are what its jumps carry.
    """

    comment_marks = (b"//", b"/*")
    place: Place
    crate: Ref
    is_lenient = False
    expanded_bytes = 0
    result = NOTHING
    leading: tuple[Node, ...] = ()

    def __init__(self, path: str, source: bytes, *, module: str, is_test: bool) -> None:
        super().__init__(path, source, module=module, is_test=is_test)
        self.blanks: set[Ref] = set()
        self.macros: dict[str, Node] = {}
        self.returned: list[Ref] = []
        self.broken_with: list[Ref] = []
        self._variants: dict[tuple[object, str], list[tuple[list[Ref], Ref, str]]] = {}

    @contextmanager
    def at(self, **changes: Any) -> Iterator[None]:
        """Lower items in another place."""
        outer, self.place = self.place, replace(self.place, **changes)
        yield
        self.place = outer

    @contextmanager
    def leniently(self) -> Iterator[None]:
        """Lower code in or for a macro, where a name that is found nowhere is no fault."""
        outer, self.is_lenient = self.is_lenient, True
        yield
        self.is_lenient = outer

    def reparsed(self, first: Node, last: Node) -> Node | None:
        """The code that a macro's tokens spell, if it is valid."""
        start, end = first.start_byte, last.end_byte
        ranges = [Range(first.start_point, last.end_point, start, end)]
        for word, following in pairwise(first.children):
            if word.type == "static" and self.text(following) == "ref":
                # Without this word, what `lazy_static!` takes is an ordinary item.
                rest = ranges.pop()
                ranges.append(
                    Range(rest.start_point, following.start_point, rest.start_byte, following.start_byte)
                )
                ranges.append(Range(following.end_point, last.end_point, following.end_byte, end))
        # The semicolon makes a statement of an expression.
        if (semicolon := self.source.find(b";", end)) >= 0:
            ranges.append(Range(last.end_point, last.end_point, semicolon, semicolon + 1))
        root = Parser(plugin.grammar("tree_sitter_rust"), included_ranges=ranges).parse(self.source).root_node
        code = root.named_descendant_for_byte_range(start, end)
        is_whole = code and code.byte_range == (start, end) and not code.has_error
        return code if is_whole else None

    def body(self, node: Node | None, result: Ref) -> Ref:
        """Lower the body of a function, closure or `async` block, and give what it returns."""
        outer, self.result, self.returned = (self.result, self.returned), result, []
        value = self.best(self.lower(node, result), *self.returned)
        self.result, self.returned = outer
        return value

    def best(self, *values: Ref) -> Ref:
        """The value that says most about the type that all of these have."""
        return self.first(*sorted(values, key=self.blanks.__contains__))

    def text(self, node: Node) -> str:
        """A raw identifier, such as `r#type`, is its plain name."""
        text = super().text(node)
        return text[2:] if text.startswith("r#") and text[2:].isidentifier() else text

    def items(self, body: Node | None) -> Iterator[Node]:
        """Each item of a body, with the attributes and doc comments before it made current."""
        outer, self.leading = self.leading, ()
        for node in body.named_children if body else ():
            if node.type == "attribute_item" or child(node, "outer"):
                self.leading += (node,)
            elif not node.type.endswith(("_comment", "attribute_item")):
                yield node
                self.leading = ()
        self.leading = outer

    def lower_items(self, body: Node | None) -> None:
        """Lower the items in a file or between braces."""
        if not self.place.members:
            self.hoist(body)
        for item in self.items(body):
            self.lower(item)

    def hoist(self, body: Node | None) -> None:
        """Note the names of a body's items, since code before them sees them too."""
        for item in parts(body):
            if item.type.endswith("_item") and (at := child(item, "name")):
                self.bind(self.text(at), NOTHING)
                self.bind(type_name(self.text(at)), NOTHING)

    @property
    def attributes(self) -> list[str]:
        """What stands between `#[` and `]` before the current item."""
        return [self.header(node)[2:-1] for node in self.leading if not node.is_extra]

    def symbol(self, kind: SymbolKind, node: Node, traits: dict[str, object] | None = None) -> Definition:
        """Define the item at `node`, with those of `traits` that hold."""
        at, visibility = child(node, "name") or node, part(node, "visibility_modifier")
        attributes = self.attributes
        marks = {
            **(traits or {}),
            Trait.TEST: any(map(_TEST.match, attributes)),
            Trait.INERT: attributes and all(map(_INERT.match, attributes)),
            Trait.GENERATED: self.place.expansions,
            Trait.OVERRIDE: self.place.suffix,
        }
        definition = self.define(
            self.text(at),
            kind,
            node,
            at,
            qualifier=self.place.qualifier,
            suffix=self.place.suffix,
            signature=self.header(node, child(node, "body") or part(node, "{")).rstrip(";"),
            doc=plugin.doc_text(self.text(each) for each in self.leading if each.is_extra),
            exported=self.text(visibility) == "pub" if visibility else self.place.exported,
            traits=[trait for trait, holds in marks.items() if holds],
            decorators=attributes,
        )
        definition.exported |= "macro_export" in attributes
        definition.is_test |= bool(marks[Trait.TEST]) or any(map(_TEST_ONLY.match, attributes))
        first = next((each for each in self.leading if not each.is_extra), node)
        definition.start_line = first.start_point[0] + 1
        return definition

    @property
    def conditions(self) -> tuple[str, ...]:
        """The `cfg` predicates under which the current item is compiled."""
        own = [each[4:-1] for each in self.attributes if each.startswith("cfg(")] if self.leading else []
        return (*self.place.conditions, *own)

    def bind(self, name: str, term: Ref, scope: plugin.OpenScope | None = None) -> None:
        """Declare an item, or a field among the members in `scope`."""
        qualifier = None if scope else self.place.qualifier
        scope = scope or self.place.members or self.scope
        terms = scope.bind(name, term).terms
        if term and (conditions := self.conditions):
            owner = (qualifier, self.place.suffix) if qualifier else scope
            self._variants.setdefault((owner, name), []).append((terms, term, ",".join(conditions)))

    def take_all(self, module: Ref) -> None:
        """Import with a wildcard. One that the build leaves out comes after the others."""
        if conditions := self.conditions:
            self.scope.fallbacks.insert(0, self._if_compiled(module, ",".join(conditions)))
        self.scope.fallbacks.append(module)

    def rank_variants(self) -> None:
        """Where items under `cfg` share a name, make those that the build leaves out only possible."""
        for variants in self._variants.values():
            for terms, term, condition in variants if len(variants) > 1 else ():
                ranked = self.first(self._if_compiled(term, condition), self.add(t.Possibly(term)))
                terms[:] = [ranked if each == term else each for each in terms]

    def _if_compiled(self, term: Ref, condition: str) -> Ref:
        """`term`, read back through a module that exists only if the condition holds."""
        self.module_scope.bind(label := f"variant {term}", term)
        return self.member(self.add(t.Module(f"{CONDITION}{condition}\n{self.path}")), label)

    def named(self, node: Node, space: str = "") -> tuple[Ref, Node]:
        """What a path names, among values or in `space`, and its last name, which has no site yet."""
        if inner := child(node, "function", "type"):
            return self.named(inner, space)
        at, prefix = child(node, "name") or node, child(node, "path")
        name, whole = (plugin.spaced(self.text(n), space) if space else self.text(n) for n in (at, node))
        if prefix and not self.scope_of(whole):
            term = self.add(t.Member(self.prefix(prefix), name))
        elif not prefix and at != node:
            # `::name`, which in the 2015 edition lies in the crate's root.
            term = self.member(self.crate, name)
        else:
            term = self.name(whole)
        return self.first(term, UNKNOWN) if self.is_lenient else term, at

    def prefix(self, node: Node) -> Ref:
        """The module or type before `::`. In `<A as B>::c`, that is the trait."""
        if node.type == "bracketed_type":
            return self.add(t.ClassOf(self.lower(child(node.children[1], "alias") or node.children[1])))
        name, outer = self.text(child(node, "name") or node), child(node, "path")
        if node.type == "generic_type" or name[:1].isupper():
            return self.add(t.ClassOf(self.named_type(node)))
        return self.segment(self.prefix(outer) if outer else NOTHING, name)

    def segment(self, outer: Ref, name: str) -> Ref:
        """The module called `name` in `outer`, or at the start of a path."""
        if outer:
            return self.add(t.Member(outer, type_name(name)))
        keywords = {
            "crate": self.crate,
            "$crate": self.crate,
            "self": self.place.module,
            "super": self.place.parent,
        }
        if keyword := keywords.get(name):
            return keyword
        # A crate comes before what a wildcard might supply. The 2015 edition starts paths at the root.
        local, crate = self.name(type_name(name)), self.add(t.Module(name))
        nearest = (local, crate) if self.scope_of(type_name(name)) else (crate, local)
        return self.first(*nearest, self.segment(self.crate, name))

    def named_type(self, node: Node, kind: str | None = EdgeKind.REFERENCES, *more: Ref) -> Ref:
        """A value of the type that a path names, with its written type arguments and `more`.

        Each `_` is an unknown of its own, which a later step may fill.
        """
        if self.text(node) == "_":
            return self.reserve()
        term, at = self.named(node, "type")
        if kind and self.text(at) != "Self":
            self.site(kind, term, at)
        arguments = (*self.type_arguments(node), *more)
        value = self.add(t.Instance(term, arguments))
        if self.text(at) == "Result" and len(arguments) == 1 and not self.is_stub:
            # A dependency's alias, such as `sqlx::Result<T>`, is taken to be one of the prelude's type.
            return self.union(value, self.instance(type_name("Result"), *arguments, UNKNOWN))
        if self.text(at) in ("Deref", "DerefMut") and arguments and not more:
            return self.union(value, arguments[0])
        if self.text(at) in ("DoubleEndedIterator", "ExactSizeIterator") and arguments:
            return self.union(value, self.instance(type_name("Iterator"), *arguments))
        return value

    def written(self, type: Ref) -> tuple[str, tuple[Ref, ...]]:
        """The last name and the arguments of a type that `named_type` gave. Any other has neither."""
        term = self.terms[type]
        if isinstance(term, t.Union) and term.items:
            term = self.terms[term.items[0]]
        if not isinstance(term, t.Instance):
            return "", ()
        named = self.terms[term.type]
        named = self.terms[named.options[0]] if isinstance(named, t.First) else named
        return plugin.plain(getattr(named, "name", "")), term.arguments

    def type_arguments(self, node: Node) -> tuple[Ref, ...]:
        """The arguments in angle brackets, lifetimes apart. `Item = T` counts as one of them."""
        return tuple(filter(None, self.lower_parts(child(node, "type_arguments"))))


handles = Lowering.handles
