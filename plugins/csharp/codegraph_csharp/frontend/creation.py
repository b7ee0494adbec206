"""Expressions that make objects, arrays, collections and tuples."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, child, part
from codegraph.plugin.terms import ClassOf, Collection, Instance, Member, Operation, Tuple, Type, Variable
from codegraph_csharp.frontend.calls import call
from codegraph_csharp.frontend.lowering import Lowering, handles, last, operands
from codegraph_csharp.frontend.types import NAMES, named, segments
from codegraph_csharp.names import ARRAY, ELEMENT, INDEXER, UNWRAPPED, method_name


@handles("object_creation_expression", "implicit_object_creation_expression")
def _new(b: Lowering, node: Node, expected: Ref) -> Ref:
    written = child(node, "type")
    if written is not None and written.type in (*NAMES, "predefined_type"):
        callee, generics, at = named(b, written)
    else:
        wanted = b.lower_type(written) or b.project(expected, UNWRAPPED) or UNKNOWN
        callee, generics, at = b.add(ClassOf(wanted)), (), node.children[0]
    value = b.site(EdgeKind.CALLS, call(b, callee, part(node, "argument_list"), generics, construct=True), at)
    _initialise(b, value, operands(part(node, "initializer_expression")))
    # `new()` takes its type from its context, so that must not ask for it.
    return value if written else b.behind(UNKNOWN, value)


def _initialise(b: Lowering, made: Ref, entries: list[Node]) -> None:
    """The members, indexes and items that an initialiser gives to an object."""
    for entry in entries:
        left, right = child(entry, "left"), child(entry, "right")
        if entry.type == "with_initializer":
            left, right = entry.children[0], last(entry)
        elif entry.type != "assignment_expression":
            b.implicit_call(made, entry, method_name("Add"))
            call(
                b,
                b.extensible_member(made, method_name("Add")),
                entry if entry.type == "initializer_expression" else [entry],
            )
            continue
        if left is not None and left.type == "identifier":
            place = b.site(EdgeKind.WRITES, b.add(Member(made, b.spelling(left))), left)
        else:
            b.implicit_call(made, entry, INDEXER)
            place = call(b, b.add(Member(made, INDEXER)), left)
        if right is not None and right.type == "initializer_expression":
            _initialise(b, place, operands(right))
        else:
            b.store(place, b.lower(right, place))


@handles("with_expression")
def _with(b: Lowering, node: Node) -> Ref:
    original, *entries = operands(node)
    _initialise(b, value := b.lower(original), entries)
    return value


@handles("anonymous_object_creation_expression")
def _anonymous(b: Lowering, node: Node) -> Ref:
    members, name = b.members(), ""
    for each in operands(node):
        if (after := each.next_sibling) is not None and after.type == "=":
            name = b.spelling(each)
        else:
            members.bind(name or _implied_name(b, each), b.add(Variable("", value=b.lower(each))))
            name = ""
    return b.add(Instance(b.declaration(Type("", members.ref))))


def _implied_name(b: Lowering, value: Node) -> str:
    """The name that `a.b` or `a?.b` gives to the member or tuple item that it fills."""
    while value.type == "conditional_access_expression":
        value = value.children[-1]
    name = segments(value)[-1]
    return b.spelling(name) if name.type == "identifier" else ""


@handles("tuple_expression")
def _tuple(b: Lowering, node: Node, expected: Ref) -> Ref:
    given = [(child(each, "name"), last(each) or each) for each in operands(node)]
    items = [
        b.lower(value, b.project(expected, Operation.ITEM, str(at))) for at, (_, value) in enumerate(given)
    ]
    names = [b.spelling(name) if name else _implied_name(b, value) for name, value in given]
    return b.add(Tuple(tuple(items), tuple(names)))


@handles("array_creation_expression", "implicit_array_creation_expression")
@handles("stackalloc_expression", "implicit_stackalloc_expression")
def _array(b: Lowering, node: Node) -> Ref:
    declared = b.lower_type(child(node, "type"))
    items = _items(b, part(node, "initializer_expression"), declared)
    return b.behind(declared, items) if declared else items


@handles("initializer_expression", "collection_expression")
def _collection(b: Lowering, node: Node, expected: Ref) -> Ref:
    return _items(b, node, expected, "__collection")


def _items(b: Lowering, node: Node | None, wanted: Ref, container: str = ARRAY) -> Ref:
    element, items = b.project(wanted, ELEMENT), []
    for item in operands(node):
        inner = last(item) if item.type == "collection_element" else None
        if inner is not None and inner.type == "spread_element":
            items.append(b.project(b.lower(last(inner), wanted), ELEMENT))
        else:
            items.append(b.lower(last(inner) if inner else item, element))
    return b.add(Collection(container, tuple(filter(None, items)))) if node else NOTHING
