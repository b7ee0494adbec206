"""Methods, constructors, fields and record components.

The top level of a file is a body too: a compact source file declares methods and fields there.
"""

from collections.abc import Sequence

from tree_sitter import Node

from codegraph.plugin import NOTHING, Definition, EdgeKind, ScopeKind, SymbolKind, Trait, part, parts
from codegraph.plugin.terms import Call, Function, Super, Variable
from codegraph_java.frontend import traits
from codegraph_java.frontend.calls import is_constructor_call
from codegraph_java.frontend.lowering import Field, Lowering, Results, handles
from codegraph_java.frontend.modifiers import Modifiers, javadoc, signature
from codegraph_java.frontend.parameters import (
    PARAMETERS,
    declare_parameter,
    parameter_name,
    parameter_type,
    parameters_of,
    written_type,
)
from codegraph_java.frontend.types import declare_type_parameters, declared_type, with_dimensions
from codegraph_java.names import CONSTRUCTOR, method_name

_COMPACT = "compact_constructor_declaration"
_CONSTRUCTORS = ("constructor_declaration", _COMPACT)
_METHODS = ("method_declaration", "annotation_type_element_declaration", *_CONSTRUCTORS)
_FIELDS = ("field_declaration", "constant_declaration", "local_variable_declaration")


def lower_body(b: Lowering, nodes: Sequence[Node]) -> None:
    """Lower the members of the innermost owner, after noting which names they declare."""
    members = _flatten(nodes)
    owner = b.owners[-1]
    owner.components = [node for node in members if node.type in PARAMETERS]
    for node in members:
        if node.type in _METHODS:
            owner.arities.setdefault(_name(b, node), []).append(len(_parameters(b, node)))
        elif node.type in _FIELDS:
            owner.field_names.update(_name(b, each) for each in node.children_by_field_name("declarator"))
        elif node.type == "enum_constant":
            owner.field_names.add(_name(b, node))
    for node in members:
        if node.type in _FIELDS:
            _fields(b, node)
        elif node.type in PARAMETERS:
            _component(b, node)
        else:
            b.lower(node)


def _flatten(nodes: Sequence[Node]) -> list[Node]:
    members: list[Node] = []
    for node in nodes:
        if node.type == "ERROR":
            # Loose names in broken code may be declarations, so they are not uses.
            members += _flatten([child for child in node.named_children if child.named_child_count])
        elif node.type == "enum_body_declarations":
            members += _flatten(node.named_children)
        elif not node.is_extra:
            members.append(node)
    return members


def _name(b: Lowering, node: Node) -> str:
    at = node.child_by_field_name("name")
    return b.text(at) if at else ""


def _parameters(b: Lowering, node: Node) -> list[Node]:
    return b.owners[-1].components if node.type == _COMPACT else parameters_of(node)


@handles(*_METHODS)
def _method(b: Lowering, node: Node) -> None:
    at, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if at is None or at.is_missing:
        return
    owner, modifiers, written = b.owners[-1], Modifiers(b, node), _parameters(b, node)
    constructs = node.type in _CONSTRUCTORS
    definition = _define_method(b, node, at, modifiers, written)
    with b.inside(definition), b.enter(ScopeKind.FUNCTION):
        annotations = modifiers.lower(b)
        type_parameters = declare_type_parameters(b, node)
        result = NOTHING if constructs else with_dimensions(b, declared_type(b, node), node)
        parameters = [declare_parameter(b, parameter, flows=not b.is_stub) for parameter in written]
        b.lower(part(node, "throws"))
        if constructs and owner.extends and body and not any(is_constructor_call(b, s) for s in parts(body)):
            b.site(EdgeKind.CALLS, b.add(Call(b.add(Super(owner.ref)))), body, "super")
        outer, b.returns = b.returns, Results(result)
        b.lower(body or node.child_by_field_name("value"))
        returned, b.returns = b.union(*b.returns.values), outer
    function = Function(
        definition.id,
        tuple(parameters),
        result,
        type_parameters,
        static=Trait.STATIC in definition.traits,
        abstract=Trait.ABSTRACT in definition.traits,
        overload=True,
        private="private" in modifiers.keywords,
        returned=returned,
        decorators=annotations,
    )
    if "Builder" in modifiers.annotations:
        owner.builders.append((modifiers.annotations["Builder"], function))
    owner.members.bind(CONSTRUCTOR if constructs else method_name(definition.name), b.add(function))


def _define_method(
    b: Lowering, node: Node, at: Node, modifiers: Modifiers, written: list[Node]
) -> Definition:
    owner, name, body = b.owners[-1], b.text(at), node.child_by_field_name("body")
    found = traits.of_method(b, name, modifiers, len(written))
    if node.type in _CONSTRUCTORS:
        found.append(Trait.CONSTRUCTOR)
    elif (
        owner.is_interface
        and body is None
        and modifiers.keywords.isdisjoint(("abstract", "default", "static"))
    ):
        found.append(Trait.ABSTRACT)
    overloaded = len(owner.arities.get(name, ())) > 1
    return b.define(
        name,
        SymbolKind.METHOD if owner.ref else SymbolKind.FUNCTION,
        node,
        at,
        suffix=f"({','.join(written_type(b, parameter) for parameter in written)})" if overloaded else "",
        signature=signature(b, node, body),
        doc=javadoc(b, node),
        exported=modifiers.exported(b),
        traits=found,
        decorators=modifiers.decorators,
    )


def _fields(b: Lowering, node: Node) -> None:
    owner, modifiers = b.owners[-1], Modifiers(b, node)
    if owner.is_interface:
        modifiers.keywords |= {"static", "final"}
    static = "static" in modifiers.keywords
    declarators = node.children_by_field_name("declarator")
    for declarator in declarators:
        at = declarator.child_by_field_name("name")
        if at is None or at.is_missing:
            continue
        definition = b.define(
            b.text(at),
            SymbolKind.CONSTANT if static and "final" in modifiers.keywords else SymbolKind.FIELD,
            node,
            at,
            suffix=_field_suffix(b, at),
            signature=f"{signature(b, node, declarators[0])} {b.header(declarator)}",
            doc=javadoc(b, node),
            exported=modifiers.exported(b),
            traits=traits.of_field(b.text(at), modifiers),
            decorators=modifiers.decorators,
        )
        with b.inside(definition):
            annotations = modifiers.lower(b)
            declared = with_dimensions(b, declared_type(b, node), declarator)
            initialiser = declarator.child_by_field_name("value")
            value = b.lower(initialiser, declared) if initialiser else NOTHING
        _bind_field(b, definition, modifiers, Variable(definition.id, declared, value, static, annotations))


def _component(b: Lowering, node: Node) -> None:
    at, modifiers = parameter_name(node), Modifiers(b, node)
    if at is None or at.is_missing:
        return
    definition = b.define(
        b.text(at),
        SymbolKind.FIELD,
        node,
        at,
        suffix=_field_suffix(b, at),
        signature=signature(b, node, None),
        exported=b.owners[-1].exported,
        decorators=modifiers.decorators,
    )
    with b.inside(definition):
        declared = b.array(parameter_type(b, node), node.type == "spread_parameter")
    _bind_field(b, definition, modifiers, Variable(definition.id, declared))


def _field_suffix(b: Lowering, at: Node) -> str:
    """Where a field and a method share a name, the plain id is the method's."""
    return "#field" if b.text(at) in b.owners[-1].arities else ""


def _bind_field(b: Lowering, definition: Definition, modifiers: Modifiers, variable: Variable) -> None:
    owner = b.owners[-1]
    owner.members.bind(definition.name, b.add(variable))
    owner.fields.append(
        Field(definition.name, definition.id, variable.type, modifiers.keywords, modifiers.annotations)
    )
