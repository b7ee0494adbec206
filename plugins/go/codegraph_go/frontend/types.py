"""Types, lowered to the values that they describe, and type declarations."""

from collections.abc import Iterable

from tree_sitter import Node

from codegraph.plugin import UNKNOWN, EdgeKind, Ref, ScopeKind, SymbolKind, Trait, parts, structural_key
from codegraph.plugin.terms import Alias, Base, Inheritance, Instance, Type, Variable
from codegraph_go.frontend.calls import named
from codegraph_go.frontend.expressions import BASIC_TYPES, ELEMENT_FIELDS, identifier, selector
from codegraph_go.frontend.functions import extension_key, function, type_parameters
from codegraph_go.frontend.lowering import Lowering, handles
from codegraph_go.frontend.syntax import commented, last_name, names_in, unwrapped
from codegraph_go.names import is_exported

_KINDS = {"struct_type": SymbolKind.STRUCT, "interface_type": SymbolKind.INTERFACE}


@handles("type_declaration")
def _declaration(b: Lowering, node: Node) -> None:
    shared = b.comments
    grouped = any(child.type == "(" for child in node.children)
    for spec, comments in commented(node):
        b.comments = comments or shared
        name, body = spec.child_by_field_name("name"), spec.child_by_field_name("type")
        if name and body:
            _define(b, spec, name, body, spec if grouped else node)
        else:
            b.lower(spec)


def _define(b: Lowering, spec: Node, name: Node, body: Node, span: Node) -> None:
    kind = _KINDS.get(body.type, SymbolKind.TYPE)
    header = f"{b.header(spec, body)} {kind}" if body.type in _KINDS else b.header(spec)
    definition = b.symbol(kind, span, name, f"type {header}")
    ref = b.reserve()
    key = extension_key(b, definition.name) if b.scope is b.module_scope else ""
    b.introduce(definition.name, ref, named=True)
    with b.inside(definition), b.enter(ScopeKind.BLOCK):
        variables = type_parameters(b, spec.child_by_field_name("type_parameters"))
        if body.type in _KINDS:
            _structure(b, body, ref, definition.id, variables, key)
        elif spec.type == "type_alias":
            b.fill(ref, Alias(definition.id, b.lower(body), variables))
        else:
            # All values of a named container share one place for the functions among their elements.
            underlying = b.holding(b.lower(body)) if body.type in ELEMENT_FIELDS else b.lower(body)
            base = b.add(Base(underlying, Inheritance.UNDERLYING))
            b.fill(ref, Type(definition.id, b.members().ref, (base,), variables, extension_key=key))


def _structure(
    b: Lowering, node: Node, ref: Ref, symbol: str = "", variables: tuple[Ref, ...] = (), key: str = ""
) -> Ref:
    """Fill `ref` with a struct or interface type."""
    scope = b.members()
    interface = node.type == "interface_type"
    bases: list[Ref] = []
    embedded: list[str] = []
    for member, b.comments in commented(node if interface else parts(node)[-1]):
        if member.type == "method_elem":
            members: Iterable[tuple[Node, Ref]] = _method(b, member)
        elif member.type == "field_declaration" and names_in(member):
            members = _fields(b, member)
        elif found := _embedded_type(b, member):
            type, name = found
            value = _embed(b, type, EdgeKind.EMBEDS if symbol else EdgeKind.REFERENCES)
            bases.append(b.add(Base(value, Inheritance.INHERITS if interface else Inheritance.EMBEDS)))
            embedded.append(b.text(name))
            members = [] if interface else [(name, b.declaration(Variable("", value)))]
        else:
            bases.append(b.add(Base(b.lower(member), Inheritance.UNDERLYING)))
            members = []
        for name, term in members:
            scope.bind(b.member_name(name), term)
    if interface and (needs := [*scope.bindings] or embedded[:1]):
        b.publish(structural_key(*needs), ref)
    return b.fill(ref, Type(symbol, scope.ref, tuple(bases), variables, interface, interface, key))


def _method(b: Lowering, node: Node) -> Iterable[tuple[Node, Ref]]:
    for name in names_in(node):
        signature = b.header(node)
        # Such a method may never be called: it seals the interface, for the compiler alone.
        seals = signature == f"{b.text(name)}()" and not is_exported(signature)
        traits = [Trait.ABSTRACT, Trait.IMPLICIT] if seals else [Trait.ABSTRACT]
        definition = b.symbol(SymbolKind.METHOD, node, name, signature, traits=traits)
        with b.inside(definition):
            yield name, function(b, node, definition.id, abstract=True)


def _fields(b: Lowering, node: Node) -> list[tuple[Node, Ref]]:
    """The fields of one line. Those of a struct that no type declaration holds are not symbols."""
    names = [name for name in names_in(node) if b.text(name) != "_"]
    if b.current.kind not in (SymbolKind.STRUCT, SymbolKind.FIELD, SymbolKind.TYPE) or not names:
        type = b.field(node, "type")
        return [(name, b.declaration(Variable("", type))) for name in names]
    definitions = [b.symbol(SymbolKind.FIELD, node, name, b.header(node)) for name in names]
    with b.inside(definitions[0]):
        type = b.field(node, "type")
    written = node.child_by_field_name("tag")
    tag = (b.lower(written),) if written else ()
    return [
        (name, b.add(Variable(field.id, type, decorators=tag)))
        for name, field in zip(names, definitions, strict=True)
    ]


def _embedded_type(b: Lowering, node: Node) -> tuple[Node, Node] | None:
    """The type that a line embeds, and its name. A constraint such as `~int | *T` embeds nothing."""
    if node.type == "field_declaration":
        type = node.child_by_field_name("type")
    else:
        type = parts(node)[0] if node.type == "type_elem" and len(parts(node)) == 1 else None
        if type and (type.type == "pointer_type" or b.text(type) in BASIC_TYPES - {"error"}):
            return None
    name = type and last_name(type)
    return (unwrapped(type), name) if type and name else None


def _embed(b: Lowering, node: Node, kind: EdgeKind) -> Ref:
    type, at = named(b, node.child_by_field_name("type") or node)
    b.site(kind, type, at or node)
    return b.add(Instance(type, _arguments(b, node)))


@handles("struct_type")
def _anonymous(b: Lowering, node: Node) -> Ref:
    return b.add(Instance(_structure(b, node, b.reserve())))


@handles("interface_type")
def _anonymous_interface(b: Lowering, node: Node) -> Ref:
    """One that declares methods is a symbol, named by its keyword, so that types can implement it."""
    members = parts(node)
    if not any(member.type == "method_elem" for member in members):
        return _anonymous(b, node) if members else b.instance("any")
    keyword, b.comments = node.children[0], []
    definition = b.symbol(SymbolKind.INTERFACE, node, keyword, b.header(node))
    with b.inside(definition):
        type = _structure(b, node, b.reserve(), definition.id)
    return b.add(Instance(b.site(EdgeKind.REFERENCES, type, keyword)))


@handles("generic_type")
def _generic(b: Lowering, node: Node) -> Ref:
    base = node.child_by_field_name("type")
    if base is None:
        return UNKNOWN
    type = selector(b, base) if base.type == "qualified_type" else identifier(b, base)
    return b.add(Instance(type, _arguments(b, node)))


def _arguments(b: Lowering, node: Node) -> tuple[Ref, ...]:
    return tuple([b.lower(part) for part in parts(node.child_by_field_name("type_arguments"))])


@handles("slice_type", "array_type", "implicit_length_array_type")
def _array(b: Lowering, node: Node) -> Ref:
    b.field(node, "length")
    return b.instance("Slice", b.field(node, "element"))


@handles("type_elem", "type_constraint")
def _alternatives(b: Lowering, node: Node) -> Ref:
    return b.union(*[b.lower(part) for part in parts(node)])


@handles("type_identifier", "qualified_type")
def _named(b: Lowering, node: Node) -> Ref:
    return b.add(Instance(identifier(b, node) if node.type == "type_identifier" else selector(b, node)))


@handles("map_type")
def _map(b: Lowering, node: Node) -> Ref:
    return b.instance("Map", b.field(node, "key"), b.field(node, "value"))


@handles("channel_type")
def _channel(b: Lowering, node: Node) -> Ref:
    return b.instance("Chan", b.field(node, "value"))
