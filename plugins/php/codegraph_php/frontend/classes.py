"""Classes, interfaces, traits and enums, with their bases."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, SymbolKind, Trait, child, part, parts, terms
from codegraph_php.frontend.calls import arguments
from codegraph_php.frontend.docblocks import Docblock, attributes, signature
from codegraph_php.frontend.lowering import NAMES, Class, Lowering
from codegraph_php.frontend.properties import modifiers, settle_properties
from codegraph_php.names import Space, method_name

if TYPE_CHECKING:
    from tree_sitter import Node

_KINDS = {"interface_declaration": SymbolKind.INTERFACE, "enum_declaration": SymbolKind.ENUM}
_BASE_TAGS = ("extends", "implements", "use", "template-extends", "template-implements", "template-use")


@Lowering.handles("class_declaration", "interface_declaration", "trait_declaration", "enum_declaration")
def named_class(b: Lowering, node: Node) -> None:
    """A class is global, wherever it is declared."""
    if (at := child(node, "name")) is None:
        return
    doc, is_abstract = Docblock.above(b, node), "abstract" in modifiers(b, node)
    definition = b.define(
        b.text(at),
        _KINDS.get(node.type, SymbolKind.CLASS),
        node,
        at,
        parent=b.module,
        # A stub has many namespaces. Its module is the vendor's, and the rest is in its symbols' names.
        qualifier=b.namespace.partition(".")[2] if b.is_stub else None,
        signature=signature(b, node, child(node, "body")),
        doc=doc.text,
        exported=True,
        traits=[Trait.ABSTRACT] * (is_abstract or node.type == "trait_declaration"),
    )
    if definition.is_test and definition.name.endswith("Test") and not definition.traits:
        definition.traits += (Trait.SUITE,)
    with b.inside(definition):
        b.offer(Space.CLASS, b.qualify(definition.name), _lower(b, node, doc))


@Lowering.handles("anonymous_class")
def anonymous_class(b: Lowering, node: Node) -> Ref:
    keyword, call = part(node, "class") or node, b.reserve()
    values, keywords = arguments(b, part(node, "arguments"), call)
    head = signature(b, node, child(node, "body"))
    with b.inside(b.define("<class>", SymbolKind.CLASS, node, keyword, signature=head)):
        made = _lower(b, node, Docblock(b, None))
    return b.site(EdgeKind.CALLS, b.fill(call, terms.Call(made, values, keywords, construct=True)), keyword)


def _lower(b: Lowering, node: Node, doc: Docblock) -> Ref:
    members, outer = parts(child(node, "body")), (b.owner_class, b.templates)
    methods = [child(each, "name") for each in members if each.type == "method_declaration"]
    owner = b.owner_class = Class(b.reserve(), b.members(), node.type == "trait_declaration")
    owner.method_names = frozenset([b.text(each) for each in methods if each])
    templates, decorators = doc.declare_templates(), attributes(b, node, doc)
    bases, is_closed = _bases(b, node, doc, owner)
    owner.has_bases = bool(bases)
    for member in members:
        b.lower(member)
    for name, type in doc.types("property", "property-read", "property-write").items():
        if name[1:] not in owner.members.bindings:
            owner.members.bind(name[1:], b.declaration(terms.Variable("", type or UNKNOWN)))
    settle_properties(b, owner, is_closed=is_closed)
    is_interface, marks = node.type == "interface_declaration", modifiers(b, node)
    term = terms.Type(
        b.owner,
        owner.members.ref,
        (*[b.add(terms.Base(each)) for each in bases], *_magic_bases(b, doc)),
        templates,
        interface=is_interface,
        final="final" in marks,
        complete=b.is_stub and ("final" in marks or (is_interface and not b.namespace)),
        decorators=decorators,
        abstract="abstract" in marks,
    )
    b.owner_class, b.templates = outer
    return b.fill(owner.ref, term)


def _bases(b: Lowering, node: Node, doc: Docblock, owner: Class) -> tuple[list[Ref], bool]:
    """The bases in the order of search, and whether none of them is likely to be the repository's."""
    uses = [each for each in parts(child(node, "body")) if each.type == "use_declaration"]
    docs = [doc, *[Docblock.above(b, each) for each in uses]]
    generic = [tag.type() for each in docs for tag in each.tags(*_BASE_TAGS)]
    applied = {term.type: ref for ref in generic[::-1] if isinstance(term := b.terms[ref], terms.Instance)}

    def listed(kind: EdgeKind, *clauses: Node | None) -> list[tuple[bool, Ref, Ref]]:
        names = [each for clause in clauses for each in parts(clause) if each.type in NAMES]
        classes = [
            (b.is_foreign(b.full_names(Space.CLASS, b.text(n))[0]), b.class_at(n, kind)) for n in names
        ]
        return [(far, named, applied.get(named) or b.add(terms.Instance(named))) for far, named in classes]

    parents, traits = listed(EdgeKind.EXTENDS, part(node, "base_clause")), listed(EdgeKind.EMBEDS, *uses)
    interfaces = listed(EdgeKind.IMPLEMENTS, part(node, "class_interface_clause"))
    owner.parent = parents[0][1] if parents else NOTHING
    owner.uses_traits = bool(traits)
    # A trait comes before the parent. But a member that is found nowhere is more likely the parent's.
    ordered = [*[t for t in traits if not t[0]], *parents, *[t for t in traits if t[0]], *interfaces]
    implied = [b.instance("BackedEnum")] if node.type == "enum_declaration" else []
    is_closed = not owner.is_trait and all(far for far, _, _ in (*parents, *traits))
    return [*[base for _, _, base in ordered], *implied], is_closed


def _magic_bases(b: Lowering, doc: Docblock) -> list[Ref]:
    """What a docblock says that `__call` supplies: `@method` lines, and the members of a `@mixin`."""
    bases = [terms.Base(tag.type() or UNKNOWN, terms.Inheritance.EMBEDS) for tag in doc.tags("mixin")]
    if methods := doc.tags("method"):
        members = b.members()
        for tag in methods:
            result = b.add(terms.Instance(b.named(Space.CLASS, "static"))) if tag.skip("static") else UNKNOWN
            result = result if tag.is_at_call() else tag.type() or UNKNOWN
            anything = b.declaration(terms.Parameter("", optional=True, passing=terms.Passing.REST))
            members.bind(method_name(tag.next()), b.declaration(terms.Function("", (anything,), result)))
        documented = b.declaration(terms.Type("", members.ref, interface=True))
        bases.append(terms.Base(b.add(terms.Instance(documented))))
    return list(map(b.add, bases))


@Lowering.handles("use_declaration")
def trait_rules(b: Lowering, node: Node) -> None:
    """`A::run insteadof B` chooses a trait's method, and `A::run as go` gives it another name."""
    traits = [b.named(Space.CLASS, b.text(each)) for each in parts(node) if each.type in NAMES]
    for rule in parts(part(node, "use_list")):
        if not b.owner_class or len(words := parts(rule)) < 2 or words[-1].type not in NAMES:
            continue
        *trait, name = parts(words[0]) or words[:1]
        owners = b.named(Space.CLASS, b.text(trait[0])) if trait else b.union(*traits)
        alias = b.text(words[-1] if rule.type == "use_as_clause" else name)
        if alias not in b.owner_class.method_names:
            b.owner_class.members.bind(method_name(alias), b.member(owners, method_name(b.text(name))))
