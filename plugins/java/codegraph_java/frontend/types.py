"""Types as written, lowered to the values that they describe.

A wildcard stands for its bound: members are looked up the same way on both.
"""

from collections.abc import Sequence

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, part, parts
from codegraph.plugin.terms import Instance, Member, TypeParameter
from codegraph_java.frontend.imports import qualified_type, segments
from codegraph_java.frontend.lowering import Lowering, handles
from codegraph_java.names import primitive, type_name

_ANNOTATIONS = ("annotation", "marker_annotation")
_SIMPLE = ("type_identifier", "identifier")


def named_class(b: Lowering, node: Node) -> tuple[Ref, Node]:
    """The class that a simple, dotted or generic type names, and the node of its last name.

    The classes that qualify it are recorded as references. Its own use is the caller's to record.
    """
    nodes = _name_nodes(b, node) or [node]
    # A repaired record pattern holds its whole dotted name in one node.
    names = [name for each in nodes for name in b.text(each).split(".")]
    if len(names) > 1 and names[0][:1].islower() and not b.scope_of(type_name(names[0])):
        return qualified_type(b, names), nodes[-1]
    term = b.name(type_name(names[0]))
    for index, name in enumerate(names[1:]):
        if len(nodes) == len(names):
            b.site(EdgeKind.REFERENCES, term, nodes[index])
        term = b.add(Member(term, type_name(name)))
    return term, nodes[-1]


def named_type(b: Lowering, node: Node, kind: str = EdgeKind.REFERENCES) -> Ref:
    """A value of a class type, whose use is recorded as an edge of `kind`."""
    term, at = named_class(b, node)
    b.site(kind, term, at)
    return b.add(Instance(term, type_arguments(b, node)))


def type_arguments(b: Lowering, node: Node) -> tuple[Ref, ...]:
    """The arguments of a generic type or call. With only `?`, the parameters' bounds apply."""
    arguments = [b.lower(argument) for argument in parts(part(node, "type_arguments"))]
    return tuple(arguments) if any(arguments) else ()


def declare_type_parameters(b: Lowering, node: Node) -> tuple[Ref, ...]:
    """Bind the type parameters of a class or method in the current scope."""
    declared = []
    for parameter in parts(node.child_by_field_name("type_parameters")):
        if name := part(parameter, "type_identifier"):
            declared.append((parameter, b.text(name), ref := b.reserve()))
            b.declare(type_name(b.text(name)), ref)
    for parameter, text, ref in declared:
        bounds = [b.lower(bound) for bound in parts(part(parameter, "type_bound"))]
        b.fill(ref, TypeParameter(text, b.union(*bounds)))
    return tuple(ref for _, _, ref in declared)


def declared_type(b: Lowering, node: Node) -> Ref:
    """The type in a node's `type` field; `NOTHING` for `var` and `void`."""
    return b.lower(node.child_by_field_name("type"))


def with_dimensions(b: Lowering, element: Ref, node: Node) -> Ref:
    """`element` with the brackets that follow a name or type, as in `int a[]`."""
    brackets = node.child_by_field_name("dimensions")
    return b.array(element, _count_brackets([brackets])) if brackets else element


def erasure(b: Lowering, node: Node | None) -> str:
    """A type as written, without generics, annotations or spaces."""
    if node is None or node.is_extra or node.type in (*_ANNOTATIONS, "type_arguments"):
        return ""
    return "".join([erasure(b, child) for child in node.children]) if node.child_count else b.text(node)


def _name_nodes(b: Lowering, node: Node) -> list[Node]:
    if node.type in _SIMPLE:
        return [node]
    if node.type == "scoped_identifier":
        return segments(node)
    found = []
    for child in parts(node):
        if child.type in _ANNOTATIONS:
            b.lower(child)
        elif child.type != "type_arguments":
            found += _name_nodes(b, child)
    return found


def _count_brackets(nodes: Sequence[Node]) -> int:
    return sum(token.type == "[" for node in nodes for token in node.children)


@handles("type_identifier")
def _simple(b: Lowering, node: Node) -> Ref:
    name = b.text(node)
    return NOTHING if name == "var" else b.add(Instance(b.use(type_name(name), node)))


@handles("scoped_type_identifier", "generic_type")
def _compound(b: Lowering, node: Node) -> Ref:
    return named_type(b, node)


@handles("integral_type", "floating_point_type", "boolean_type")
def _primitive(b: Lowering, node: Node) -> Ref:
    return b.instance(primitive(b.text(node)))


@handles("array_type")
def _array(b: Lowering, node: Node) -> Ref:
    return with_dimensions(b, b.lower(node.child_by_field_name("element")), node)


@handles("array_creation_expression")
def _new_array(b: Lowering, node: Node) -> Ref:
    dimensions = node.children_by_field_name("dimensions")
    array = b.array(declared_type(b, node), _count_brackets(dimensions))
    for dimension in dimensions:
        b.lower_children(dimension)
    items = node.child_by_field_name("value")
    return b.lower(items, array) if items else array


@handles("annotated_type", "wildcard")
def _last_part(b: Lowering, node: Node) -> Ref:
    """The type after annotations, or after `? extends` or `? super`."""
    value = NOTHING
    for child in parts(node):
        if child.type in _ANNOTATIONS:
            b.lower(child)
        elif child.type != "super":
            value = b.lower(child)
    return value


@handles("catch_type")
def _alternatives(b: Lowering, node: Node) -> Ref:
    return b.union(*[b.lower(child) for child in parts(node)]) or UNKNOWN


@handles("void_type")
def _void(b: Lowering, node: Node) -> Ref:
    return NOTHING
