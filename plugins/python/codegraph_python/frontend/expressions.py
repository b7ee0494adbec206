"""Names, attributes, subscripts and the other plain expressions."""

from tree_sitter import Node

from codegraph.plugin import UNKNOWN, EdgeKind, Ref, parts
from codegraph.plugin.terms import ClassOf, Literal, Member, Operation
from codegraph_python.frontend.conventions import note_environment
from codegraph_python.frontend.lowering import Lowering, field, handles

_REFERENCES = EdgeKind.REFERENCES.value
_CONSTANT_TYPES = {"integer": "int", "float": "float", "true": "bool", "false": "bool", "none": "NoneType"}
# The interpreter gives these to every module, class or object, so no definition is being named.
_SUPPLIED = {
    **dict.fromkeys(("__doc__", "__file__", "__module__", "__name__", "__package__", "__qualname__"), "str"),
    "__class__": "type",
    "__dict__": "dict",
    "__path__": "list",
}


@handles("identifier")
def _identifier(b: Lowering, node: Node) -> Ref:
    return b.use(b.text(node), node)


@handles("attribute")
def _attribute(b: Lowering, node: Node) -> Ref:
    base, at = b.lower(field(node, "object")), field(node, "attribute")
    name = b.text(at)
    if name in _SUPPLIED:
        return b.add(ClassOf(base)) if name == "__class__" else b.literal(_SUPPLIED[name])
    return b.narrowed(b.site(_REFERENCES, b.add(Member(base, name)), at, name))


@handles("subscript")
def subscript(b: Lowering, node: Node, *, is_read: bool = True) -> Ref:
    """Lower `container[key]`, which may be the target of an assignment instead."""
    container, *keys = parts(node)
    base = b.lower(container)
    for key in keys:
        value = b.lower(key)
    if is_read:
        note_environment(b, container, base, value)
    form = keys[0].type
    if form == "slice":
        return base
    return b.part(base, Operation.INDEX, b.text(keys[0]) if form == "integer" else "")


@handles(*_CONSTANT_TYPES)
def _constant(b: Lowering, node: Node) -> Ref:
    text = b.text(node)
    if text not in b.constants:
        b.constants[text] = b.add(Literal(_CONSTANT_TYPES[node.type], None if text == "None" else text))
    return b.constants[text]


@handles("parenthesized_expression", "list_splat", "type")
def _wrapper(b: Lowering, node: Node) -> Ref:
    """The grammar sometimes reads `*a.b()` as `(*a).b()`, so a stray star keeps its operand's value."""
    value = UNKNOWN
    for child in node.named_children:
        inner = b.lower(child)
        value = value if child.is_extra else inner
    return value


@handles("await")
def _await(b: Lowering, node: Node) -> Ref:
    awaited = _wrapper(b, node)
    return b.behind(b.part(awaited, "await"), awaited)


@handles("yield")
def _yield(b: Lowering, node: Node) -> Ref:
    value = _wrapper(b, node)
    delegates = node.child_count > 2 and node.children[1].type == "from"
    b.body.yields.append(b.part(value, "iterate") if delegates else value)
    return UNKNOWN


@handles("comment", "ellipsis", "pass_statement", "future_import_statement")
def _nothing(b: Lowering, node: Node) -> Ref:
    return UNKNOWN
