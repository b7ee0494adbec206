"""What comes before a declaration: its KDoc, annotations and keywords, and the traits that they give it."""

import re
from collections.abc import Iterable

from tree_sitter import Node

from codegraph.plugin import NOTED, Definition, EdgeKind, Ref, SymbolKind, Trait, doc_text, part, parts
from codegraph.plugin.terms import Call, Collection
from codegraph_java.names import ARRAY
from codegraph_kotlin.frontend.imports import dotted
from codegraph_kotlin.frontend.lowering import Lowering
from codegraph_kotlin.frontend.parsing import Annotation
from codegraph_kotlin.frontend.types import named_class

TESTS = frozenset({"Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory"})
_FIXTURES = {
    when + around for when in ("Before", "After") for around in ("", "Each", "All", "Class", "Test", "Method")
} | {"Parameters", "DataProvider", "Rule", "ClassRule", "RegisterExtension"}
_INERT = {
    *("Suppress", "OptIn", "Throws", "Volatile", "Synchronized", "Transient", "PublishedApi", "Deprecated"),
    *("JvmStatic", "JvmField", "JvmName", "JvmOverloads", "JvmInline", "JvmSynthetic", "Composable"),
}
_TRAITS = {
    "abstract": Trait.ABSTRACT,
    "sealed": Trait.ABSTRACT,
    "override": Trait.OVERRIDE,
    "suspend": Trait.ASYNC,
    "actual": Trait.OVERRIDE,
}
_NAME = re.compile(r"(?:\w+: *)?(?:\w+\.)*(\w*)")


class Modifiers:
    """A declaration's `keywords`, and the text of its `annotations` by simple name."""

    def __init__(self, b: Lowering, *nodes: Node | None) -> None:
        """The last node is the declaration. A parameter's modifiers are a node before it."""
        tokens = [token for node in nodes if node for token in _leading(node)]
        self.keywords = {b.text(token) for token in tokens[:-1]}
        self._written = [each for token in tokens for each in b.parsed.annotations.pop(token.start_byte, ())]
        self._doc = b.parsed.docs.get(tokens[0].start_byte, b"") if tokens else b""
        self._texts = [
            " ".join(b.source[each.start + 1 : each.end].decode().split()) for each in self._written
        ]
        self.annotations = {name[1]: text for text in self._texts if (name := _NAME.match(text))}

    @property
    def is_private(self) -> bool:
        """Whether no other file can use the declaration."""
        return "private" in self.keywords

    @property
    def is_hidden(self) -> bool:
        """Whether the declaration is there only for code that was compiled earlier."""
        return re.search(r"[. ]HIDDEN\b", self.annotations.get("Deprecated", "")) is not None

    def jvm_name(self, name: str, target: str = "") -> str:
        """The name by which Java calls a function, or with a `target` such as `get:`, an accessor."""
        given = [re.match(rf'{target}JvmName\((?:name = )?"([^"]+)', text) for text in self._texts]
        return next((each[1] for each in given if each), name)

    def define(
        self,
        b: Lowering,
        name: str,
        kind: SymbolKind,
        node: Node,
        at: Node,
        end: Node | None,
        suffix: str = "",
        traits: Iterable[str] = (),
    ) -> Definition:
        """The declaration's symbol, whose signature reaches up to `end`."""
        named = self.annotations.keys()
        found = [*traits, *[trait for keyword, trait in _TRAITS.items() if keyword in self.keywords]]
        found += [Trait.INERT] * bool(named and named <= _INERT) + ["deprecated"] * ("Deprecated" in named)
        found += [Trait.IMPLICIT] * self.is_hidden
        if not TESTS.isdisjoint(named):
            found.append(Trait.TEST)
        elif b.current.is_test and not _FIXTURES.isdisjoint(named):
            found.append(Trait.FIXTURE)
        is_visible = self.keywords.isdisjoint(("private", "internal")) and not b.is_in_body
        definition = b.define(
            name,
            kind,
            node,
            at,
            suffix=suffix,
            signature=b.header(node, end).rstrip("=; "),
            doc=doc_text([self._doc.decode(errors="replace")]) if self._doc else "",
            exported=is_visible and b.owners[-1].definition.exported,
            traits=dict.fromkeys(found),
            decorators=self._texts,
        )
        definition.start_line = min(
            [definition.start_line, *[each.node.start_point[0] + 1 for each in self._written]]
        )
        return definition

    def lower(self, b: Lowering) -> tuple[Ref, ...]:
        """Record what the annotations use, on behalf of the current definition, and give them as calls."""
        return _lower_all(b, self._written)


def lower_unclaimed(b: Lowering) -> None:
    """Record the annotations of the file, of expressions and of types, on behalf of the file."""
    for written in b.parsed.annotations.values():
        _lower_all(b, written, arguments=False)


def _leading(node: Node) -> list[Node]:
    """The modifiers of a declaration, and the token that follows them."""
    if node.type == "parameter_modifiers":
        return parts(node)
    first, *rest = node.children or [node]
    return (
        [*parts(first), *[each for each in rest if not each.is_extra][:1]]
        if first.type == "modifiers"
        else [first]
    )


def _lower_all(b: Lowering, written: list[Annotation], arguments: bool = True) -> tuple[Ref, ...]:
    nodes = [
        each.node if arguments or each.node.type != "call_expression" else each.node.children[0]
        for each in written
    ]
    return tuple(
        [
            _annotation(b, each)
            for each in nodes
            if dotted(each.children[0] if each.type == "call_expression" else each)
        ]
    )


def _annotation(b: Lowering, node: Node) -> Ref:
    """Frameworks see it as a call with keywords. It runs nothing, so it gives no `calls` edge."""
    names = dotted(node.children[0] if node.type == "call_expression" else node)
    annotation = b.site(EdgeKind.REFERENCES, named_class(b, names), names[-1])
    given: dict[str, list[Ref]] = {}
    for argument in parts(part(node, "value_arguments")):
        key = b.word(argument.children[0]) if part(argument, "=") else "value"
        given.setdefault(key, []).append(_element(b, argument.children[-1]))
    values = [
        items[0] if len(items) == 1 else b.add(Collection(ARRAY, tuple(items))) for items in given.values()
    ]
    return b.site(NOTED, b.add(Call(annotation, tuple(values), tuple(given))), names[-1])


def _element(b: Lowering, node: Node) -> Ref:
    names = dotted(node.children[0]) if node.type == "call_expression" else []
    if names and b.word(names[-1])[:1].isupper():
        return _annotation(b, node)
    if node.type != "collection_literal" and not (names and b.word(names[-1]) == "arrayOf"):
        return b.lower(node)
    items = [each.children[-1] for each in parts(part(node, "value_arguments"))] if names else parts(node)
    return b.add(Collection(ARRAY, tuple([_element(b, each) for each in items])))
