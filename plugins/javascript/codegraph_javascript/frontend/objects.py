"""Object literals, and the library calls that add their properties to another object."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, Ref, Trait, parts
from codegraph.plugin.terms import Base, Function, Inheritance, Instance, Operation, Variable
from codegraph_javascript.frontend.assignments import inherit, side_of
from codegraph_javascript.frontend.lowering import Lowering, Naming, Shape, Side, handles
from codegraph_javascript.frontend.members import add_method, add_property
from codegraph_javascript.frontend.nodes import FUNCTIONS, field, first_part, takes_context
from codegraph_javascript.names import INDEX, SPREAD

_TABLE_ENTRIES = FUNCTIONS | {"identifier", "member_expression", "new_expression", "class", "object"}
"""The values that make an object a dispatch table when it is indexed."""
_CALLED_OPTIONS = frozenset({"queryFn", "mutationFn", "onSuccess", "onError", "onSettled", "onSubmit"})
"""The options whose function a data or form library calls."""


@handles("object")
def _object(b: Lowering, node: Node, expected: Ref) -> Ref:
    side = b.literal_sides.pop(node.id, None) or Side(Shape(b.current, b.current.id, escaping=True))
    entries = [_entry(b, side, entry, expected) for entry in parts(node) if entry.id not in b.lowered]
    if items := b.union(*entries):
        b.open(side.shape).bind(INDEX, b.declaration(Variable("", value=items, static=side.static)))
    if expected and side is not b.exports_side and any(_is_named_function(b, entry) for entry in entries):
        side.shape.bases.append(b.add(Base(expected, Inheritance.CONFORMS)))
    value = b.object_of(side.shape)
    b.side_of_value[value] = side
    return value


def _is_named_function(b: Lowering, ref: Ref) -> bool:
    return isinstance(term := b.terms[ref], Function) and bool(term.symbol)


def _entry(b: Lowering, side: Side, node: Node, expected: Ref) -> Ref:
    """Add one entry to `side`. Returns its value if a subscript may take that out."""
    if node.type == "spread_element":
        spread(b, side, b.lower(first_part(node), expected))
        return NOTHING
    if node.type == "ERROR":
        b.lower(node)
        return NOTHING
    at = node.child_by_field_name("key") or node.child_by_field_name("name") or node
    if at.type == "computed_property_name":
        b.lower(at)
    naming = Naming(b.key(at), at, node, side)
    place = b.property_of(expected, naming.name)
    wanted = (
        b.first(place, b.project(expected, Operation.INDEX)) if expected and takes_context(node) else NOTHING
    )
    if node.type == "method_definition":
        value = add_method(b, side, [node], naming, wanted)
    else:
        written = node.child_by_field_name("value") or node
        value = add_property(b, side, naming, written, wanted)
        if naming.name in _CALLED_OPTIONS:
            b.may_call_named(written)
        if written != node and written.type not in _TABLE_ENTRIES:
            return NOTHING
    b.store(place, value)
    return value


def spread(b: Lowering, side: Side, source: Ref) -> None:
    """Let `side` have the properties of `source`. A later source hides an earlier one."""
    members = b.open(side.shape)
    if side is b.exports_side:
        members.fallbacks.insert(0, source)
    else:
        members.bind(SPREAD, source)
        side.shape.bases.insert(0, b.add(Base(source, Inheritance.EMBEDS)))


def prepare_library_call(b: Lowering, name: str, arguments: list[Node]) -> None:
    """Before the arguments of the function `name` are lowered, say which shape their literals add to."""
    side = side_of(b, arguments[0]) if len(arguments) > 1 else None
    if side is None:
        return
    if name == "assign":
        b.literal_sides.update({node.id: side for node in arguments[1:] if node.type == "object"})
    elif name == "defineProperty" and (key := b.string(arguments[1])):
        _describe(b, Naming(key, arguments[1], arguments[-1], side), arguments[-1])
    elif name == "defineProperties":
        for pair in parts(arguments[1]):
            if pair.type == "pair":
                at = field(pair, "key")
                _describe(b, Naming(b.key(at), at, pair, side), field(pair, "value"))


def finish_library_call(b: Lowering, name: str, arguments: list[Node], values: list[Ref]) -> None:
    """After they are lowered, add what the first argument gains from the others."""
    side = side_of(b, arguments[0]) if len(arguments) > 1 else None
    if side is None:
        return
    if name == "inherits":
        inherit(b, side.shape, b.add(Instance(values[1])), arguments[1])
    elif name == "setPrototypeOf" and not side.static:
        inherit(b, side.shape, values[1], arguments[1].child_by_field_name("object"))
    elif name == "assign" and not side.static and side is not b.frame.side:
        for node, value in zip(arguments[1:], values[1:], strict=True):
            if node.type != "object":
                spread(b, side, value)


def _describe(b: Lowering, naming: Naming, descriptor: Node) -> None:
    """Declare the property of a descriptor, whose entries are then done with."""
    assert naming.side is not None
    for entry in parts(descriptor) if descriptor.type == "object" else ():
        at = entry.child_by_field_name("key") or entry.child_by_field_name("name")
        role, written = b.key(at) if at else "", entry.child_by_field_name("value")
        traits = () if role == "value" else (Trait.PROPERTY,)
        own = Naming(naming.name, naming.at, naming.span, naming.side, traits)
        if role not in ("get", "set", "value"):
            continue
        if entry.type == "method_definition":
            add_method(b, naming.side, [entry], own)
        elif written and role == "get" and naming.side is b.exports_side:
            # Compilers write a re-export as a getter.
            b.open(naming.side.shape).bind(naming.name, b.project(b.lower(written), Operation.RESULT))
        elif written and (role == "value" or written.type in FUNCTIONS):
            add_property(b, naming.side, own, written)
        else:
            continue
        b.lowered.add(entry.id)
