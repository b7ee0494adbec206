"""The state of one file while it is lowered, and the symbols and paths that every handler needs."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from tree_sitter import Node

from codegraph import plugin
from codegraph.plugin import NOTHING, Definition, EdgeKind, Ref, SymbolKind, Trait, child, part, parts
from codegraph.plugin import terms as t
from codegraph_rust.names import type_name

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


class Lowering(plugin.Walker):
    """A walker that knows its module, and the attributes and comments before the current item."""

    place: Place
    crate: Ref
    _leading: tuple[Node, ...] = ()

    @contextmanager
    def at(self, **changes: Any) -> Iterator[None]:
        """Lower items in another place."""
        outer, self.place = self.place, replace(self.place, **changes)
        yield
        self.place = outer

    def items(self, body: Node | None) -> Iterator[Node]:
        """Each item of a body, with the attributes and doc comments before it made current."""
        self._leading = ()
        for node in body.named_children if body else ():
            if node.type == "attribute_item" or child(node, "outer"):
                self._leading += (node,)
            elif not node.type.endswith(("_comment", "attribute_item")):
                yield node
                self._leading = ()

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
        return [self.header(node)[2:-1] for node in self._leading if not node.is_extra]

    def symbol(self, kind: SymbolKind, node: Node, traits: dict[str, object] | None = None) -> Definition:
        """Define the item at `node`, with those of `traits` that hold."""
        at, visibility = child(node, "name") or node, part(node, "visibility_modifier")
        attributes = self.attributes
        marks = {
            **(traits or {}),
            Trait.TEST: any(map(_TEST.match, attributes)),
            Trait.INERT: attributes and all(map(_INERT.match, attributes)),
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
            doc=plugin.doc_text(self.text(each) for each in self._leading if each.is_extra),
            exported=self.text(visibility) == "pub" if visibility else self.place.exported,
            traits=[trait for trait, holds in marks.items() if holds],
            decorators=attributes,
        )
        definition.exported |= "macro_export" in attributes
        definition.is_test |= bool(marks[Trait.TEST]) or any(map(_TEST_ONLY.match, attributes))
        first = next((each for each in self._leading if not each.is_extra), node)
        definition.start_line = first.start_point[0] + 1
        return definition

    def bind(self, name: str, term: Ref) -> None:
        """Declare an item."""
        (self.place.members or self.scope).bind(name, term)

    def named(self, node: Node, space: str = "") -> tuple[Ref, Node]:
        """What a path names, among values or in `space`, and its last name, which has no site yet."""
        if inner := child(node, "function", "type"):
            return self.named(inner, space)
        at, prefix = child(node, "name") or node, child(node, "path")
        name, whole = (plugin.spaced(self.text(n), space) if space else self.text(n) for n in (at, node))
        if prefix and not self.scope_of(whole):
            return self.add(t.Member(self.prefix(prefix), name)), at
        if not prefix and at != node:
            # `::name`, which in the 2015 edition lies in the crate's root.
            return self.member(self.crate, name), at
        return self.name(whole), at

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
        if keyword := {"crate": self.crate, "self": self.place.module, "super": self.place.parent}.get(name):
            return keyword
        # A crate comes before what a wildcard might supply. The 2015 edition starts paths at the root.
        local, crate = self.name(type_name(name)), self.add(t.Module(name))
        nearest = (local, crate) if self.scope_of(type_name(name)) else (crate, local)
        return self.first(*nearest, self.segment(self.crate, name))

    def named_type(self, node: Node, kind: str | None = EdgeKind.REFERENCES, *more: Ref) -> Ref:
        """A value of the type that a path names, with its written type arguments and `more`."""
        term, at = self.named(node, "type")
        if kind and self.text(at) != "Self":
            self.site(kind, term, at)
        return self.add(t.Instance(term, (*self.type_arguments(node), *more)))

    def type_arguments(self, node: Node) -> tuple[Ref, ...]:
        """The arguments in angle brackets, lifetimes apart. `Item = T` counts as one of them."""
        return tuple(filter(None, self.lower_parts(child(node, "type_arguments"))))


Handlers = dict[str, Callable[[Lowering, Node], Ref | None]]
