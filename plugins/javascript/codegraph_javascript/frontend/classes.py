"""Classes, interfaces and object types, which share their kinds of member."""

import re
from itertools import groupby

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, ScopeKind, SymbolKind, Trait, part, parts
from codegraph.plugin.terms import (
    Base,
    Extension,
    Function,
    Inheritance,
    Instance,
    Module,
    Parameter,
    Variable,
)
from codegraph_javascript.frontend import jsdoc
from codegraph_javascript.frontend.annotations import (
    add_index_signature,
    dictionary,
    named_type,
    type_arguments,
)
from codegraph_javascript.frontend.comments import documentation
from codegraph_javascript.frontend.expressions import callee
from codegraph_javascript.frontend.functions import lower_function, type_parameters
from codegraph_javascript.frontend.hooks import is_hook
from codegraph_javascript.frontend.lowering import Frame, Lowering, Naming, Shape, Side, handles, handles_type
from codegraph_javascript.frontend.members import add_method, decorate, define_field, extension_key
from codegraph_javascript.frontend.nodes import FUNCTIONS, field, first_part, last_name, unwrapped
from codegraph_javascript.names import CALL, type_name

_METHODS = ("method_definition", "method_signature", "abstract_method_signature")
_FIELDS = ("field_definition", "public_field_definition", "property_signature")
_COMPONENT_BASE = re.compile(r"\bextends (React\.)?(Pure)?Component\b")


@handles("class_declaration", "abstract_class_declaration")
def _class_declaration(b: Lowering, node: Node) -> None:
    naming = b.naming(node, field(node, "name"))
    ref = _class(b, node, naming)
    b.scope.bind(naming.name, ref)
    b.scope.bind(type_name(naming.name), ref)
    b.side_of_name[b.scope, naming.name] = b.side_of_value[ref]


@handles("class")
def _class_expression(b: Lowering, node: Node) -> Ref:
    at = node.child_by_field_name("name")
    return _class(b, node, b.namings.pop(node.id, None) or (b.naming(node, at) if at else None))


def _class(b: Lowering, node: Node, naming: Naming | None) -> Ref:
    body = field(node, "body")
    shape = Shape(b.current, b.current.id, escaping=True)
    if naming:
        signature = b.header(naming.span, body)
        traits = [Trait.ABSTRACT] * (node.type == "abstract_class_declaration")
        traits += [Trait.COMPONENT] * bool(_COMPONENT_BASE.search(signature))
        definition = b.symbol(naming, SymbolKind.CLASS, signature, traits)
        shape = Shape(definition, definition.id, public=True, symbol=definition.id)
    b.open(shape)
    b.side_of_value[shape.type] = Side(shape, static=True)
    with b.inside(shape.parent), b.enter(ScopeKind.BLOCK):
        if node.type == "class" and (at := node.child_by_field_name("name")):
            b.declare(b.text(at), shape.type, named=True)
            b.declare(type_name(b.text(at)), shape.type, named=True)
        tags = jsdoc.signature(b, naming.span if naming else node)
        shape.type_parameters = type_parameters(b, node) or tags.type_parameters
        for clause in parts(part(node, "class_heritage")):
            _heritage(b, shape, clause)
        if naming:
            outer = naming.span.children_by_field_name("decorator") if naming.span != node else []
            shape.decorators = decorate(b, outer + node.children_by_field_name("decorator"), shape.type)
        _members(b, shape, body, fields=True)
        if naming and (shape.bases or shape.decorators) and not b.is_stub:
            _call_hooks(b, shape, node)
    _fill_properties(b, shape)
    return shape.type


def _call_hooks(b: Lowering, shape: Shape, node: Node) -> None:
    """Whoever makes or renders an object of the class leads to the hooks that its framework calls."""
    clause = first_part(part(node, "class_heritage"))
    base = b.text(last_name(clause.child_by_field_name("value") or clause)) if clause else ""
    for member in parts(field(node, "body")):
        at = member.child_by_field_name("name") or member.child_by_field_name("property")
        definition = at and b.definitions.get(f"{shape.prefix}.{b.key(at)}")
        if at and definition and is_hook(definition.name, base, is_decorated=bool(shape.decorators)):
            definition.traits += (Trait.IMPLICIT,)
            if definition.kind is SymbolKind.METHOD:
                b.may_call(b.open(shape).bindings[definition.name].terms[0], at)


def _fill_properties(b: Lowering, shape: Shape) -> None:
    """A method that implements a property of an interface overrides nothing, but flows into it."""
    for base in (b.terms[ref] for ref in shape.bases):
        if isinstance(base, Base) and base.mode is Inheritance.CONFORMS:
            for name, binding in b.open(shape).bindings.items():
                if binding.terms and isinstance(b.terms[binding.terms[0]], Function):
                    b.store(b.property_of(base.value, name), binding.terms[0])


def _heritage(b: Lowering, shape: Shape, clause: Node) -> None:
    if clause.type == "implements_clause":
        for node in parts(clause):
            shape.bases.append(b.add(Base(named_type(b, node, EdgeKind.IMPLEMENTS), Inheritance.CONFORMS)))
        return
    node = clause.child_by_field_name("value") or clause
    base = shape.superclass = callee(b, node)
    if unwrapped(node).type in ("identifier", "member_expression"):
        b.site(EdgeKind.EXTENDS, base, last_name(node))
    shape.bases.append(b.add(Base(b.add(Instance(base, type_arguments(b, clause))))))


@handles("interface_declaration")
def _interface(b: Lowering, node: Node) -> None:
    """Declarations of one name merge: a value of the type has the members of each."""
    naming, body = b.naming(node, field(node, "name")), field(node, "body")
    definition = b.symbol(naming, SymbolKind.INTERFACE, b.header(naming.span, body))
    shape = Shape(definition, definition.qualified_name, public=True, symbol=definition.id, interface=True)
    b.open(shape)
    b.scope.bind(type_name(naming.name), shape.type)
    with b.inside(definition), b.enter(ScopeKind.BLOCK):
        shape.type_parameters = type_parameters(b, node)
        for base in parts(part(node, "extends_type_clause")):
            shape.bases.append(b.add(Base(named_type(b, base, EdgeKind.EXTENDS))))
        _members(b, shape, body, fields=True)
    if owner := _merged_with(b, naming.name):
        if b.is_ambient:
            b.scope.bind(type_name(naming.name), owner)
        extension = Extension(owner, b.open(shape).ref, tuple(shape.bases), shape.type_parameters)
        b.publish(extension_key(naming.name), b.declaration(extension))


def _merged_with(b: Lowering, name: str) -> Ref:
    """What an interface adds to: a type of the module that `declare module` names, or a class beside it."""
    if b.current.kind is SymbolKind.NAMESPACE and b.current.name.startswith(("'", '"')):
        return b.property_of(b.add(Module(b.current.name[1:-1])), type_name(name))
    return b.name(name) if name in b.scope.bindings else NOTHING


@handles_type("object_type")
def _object_type(b: Lowering, node: Node) -> Ref:
    """The properties of an object type are symbols if an alias names it."""
    first = first_part(node)
    if first and (mapping := part(first, "mapped_type_clause")):
        return _mapped_type(b, first, mapping)
    named = b.current.kind is SymbolKind.TYPE
    shape = Shape(b.current, b.current.id, public=named, interface=True)
    _members(b, shape, node, fields=named)
    return b.object_of(shape)


def _mapped_type(b: Lowering, signature: Node, mapping: Node) -> Ref:
    """A mapping over `keyof T` has the members of `T`. Any other has an index signature."""
    keys = field(mapping, "type")
    with b.enter(ScopeKind.BLOCK):
        b.declare(type_name(b.text(field(mapping, "name"))), UNKNOWN)
        source = b.lower_type(first_part(keys) if keys.type == "index_type_query" else keys)
        item = b.lower_type(signature.child_by_field_name("type"))
    return source or UNKNOWN if keys.type == "index_type_query" else dictionary(b, item)


def _members(b: Lowering, shape: Shape, body: Node, *, fields: bool) -> None:
    """Fields come first, so that assignments in methods find them."""
    outer = b.frame
    members, decorators = _split_decorators(body)
    for node in members:
        if node.type in _METHODS:
            shape.closed.add(b.key(field(node, "name")))
    for node in members:
        if node.type in _FIELDS:
            side = _enter_side(b, shape, node)
            decorate(b, decorators[node.id], _field(b, side, node, fields))
    for _, group in groupby(members, lambda node: _overload_key(b, node)):
        nodes = list(group)
        side = _enter_side(b, shape, nodes[0])
        if nodes[0].type in _METHODS:
            _method(b, side, nodes, [each for node in nodes for each in decorators[node.id]])
        elif nodes[0].type not in _FIELDS:
            _other_members(b, shape, nodes)
    b.frame = outer


def _split_decorators(body: Node) -> tuple[list[Node], dict[int, list[Node]]]:
    """The members, and the decorators of each, which one grammar puts before it and the other inside."""
    members, decorators, pending = [], {}, []
    for node in parts(body):
        if node.type == "decorator":
            pending.append(node)
        else:
            members.append(node)
            decorators[node.id], pending = pending + node.children_by_field_name("decorator"), []
    return members, decorators


def _overload_key(b: Lowering, node: Node) -> object:
    return (b.key(field(node, "name")), _is_static(node)) if node.type in _METHODS else node.type


def _is_static(node: Node) -> bool:
    return any(child.type in ("static", "static get") for child in node.children)


def _enter_side(b: Lowering, shape: Shape, member: Node) -> Side:
    side = Side(shape, _is_static(member))
    if shape.symbol or not shape.interface:
        b.frame = Frame(b.receiver(side), side)
    return side


def _member_naming(b: Lowering, side: Side, node: Node, at: Node) -> Naming:
    if at.type == "computed_property_name" and not b.is_stub:
        b.lower(at)
    access = part(node, "accessibility_modifier")
    private = at.type == "private_property_identifier" or (access is not None and b.text(access) == "private")
    return Naming(b.key(at), at, node, side, private=private)


def _method(b: Lowering, side: Side, nodes: list[Node], decorators: list[Node]) -> None:
    main = next((node for node in nodes if node.type == "method_definition"), nodes[0])
    naming = _member_naming(b, side, main, field(main, "name"))
    if naming.name == "constructor":
        naming.traits = (Trait.CONSTRUCTOR,)
        properties = _parameter_properties(b, side, main)
    elif side.shape.interface:
        naming.traits = (Trait.ABSTRACT,)
    ref = add_method(b, side, nodes, naming)
    function = b.terms[ref]
    assert isinstance(function, Function)
    if naming.name == "constructor":
        for position, symbol in properties.items():
            variable = Variable(symbol, value=function.parameters[position])
            b.open(side.shape).bind(b.definitions[symbol].name, b.declaration(variable))
    if decorators:
        definition = b.definitions[function.symbol]
        definition.doc = definition.doc or documentation(b.source, decorators[0].start_byte)
        decorate(b, decorators, ref)


def _parameter_properties(b: Lowering, side: Side, constructor: Node) -> dict[int, str]:
    """The fields that `constructor(private a: A)` declares, by the position of their parameter."""
    symbols = {}
    for position, node in enumerate(parts(field(constructor, "parameters"))):
        if any(
            child.type in ("accessibility_modifier", "readonly", "override_modifier")
            for child in node.children
        ):
            naming = _member_naming(b, side, node, field(node, "pattern"))
            symbols[position] = define_field(b, side, naming, None).id
            side.shape.closed.add(naming.name)
    return symbols


def _field(b: Lowering, side: Side, node: Node, is_symbol: bool) -> Ref:
    naming = _member_naming(b, side, node, node.child_by_field_name("name") or field(node, "property"))
    annotated, initial = node.child_by_field_name("type"), node.child_by_field_name("value")
    inner = initial and unwrapped(initial)
    if inner and inner.type in FUNCTIONS:
        b.namings[inner.id] = naming
        ref = b.lower(initial, b.lower_type(annotated))
        side.shape.closed.add(naming.name)
    else:
        definition = define_field(b, side, naming, initial) if is_symbol else None
        with b.inside(definition or b.current):
            declared = b.lower_type(annotated) or jsdoc.declared_type(b, node)
            value = b.lower(initial, declared)
        # With no symbol to name it, a property needs a slot for the functions that are put in it.
        ref = b.declaration(
            Variable(definition.id, declared, value, side.static)
            if definition
            else Parameter(naming.name, "" if b.is_stub else b.slot(), declared)
        )
        if declared:
            side.shape.closed.add(naming.name)
            b.store(ref, value)
    b.open(side.shape).bind(naming.name, ref)
    return ref


def _other_members(b: Lowering, shape: Shape, nodes: list[Node]) -> None:
    for node in nodes:
        if node.type == "call_signature":
            b.open(shape).bind(CALL, lower_function(b, node, overload=len(nodes) > 1))
        elif node.type == "index_signature":
            add_index_signature(b, shape, b.lower_type(node.child_by_field_name("type")))
        elif node.type == "construct_signature":
            lower_function(b, node)
            b.lower_type(node.child_by_field_name("type"))
        else:
            b.lower(node)
