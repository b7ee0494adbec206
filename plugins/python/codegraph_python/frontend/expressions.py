"""Names, attributes, subscripts and the other plain expressions."""

from tree_sitter import Node

from codegraph.plugin import UNKNOWN, EdgeKind, Ref, parts, spaced
from codegraph.plugin.terms import ClassOf, Literal, Member, Operation
from codegraph_python.frontend.lowering import Lowering, field, handles
from codegraph_python.frontend.reflection import computed_member, own_module
from codegraph_python.frontend.special_methods import iterate, note_lookup
from codegraph_python.frontend.strings import constant

KEY = "key"
"""The namespace of a `TypedDict` in which its fields are bound as keys."""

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
def _subscript(b: Lowering, node: Node) -> Ref:
    return subscript(b, node, "__getitem__")


def subscript(b: Lowering, node: Node, *methods: str) -> Ref:
    """Lower `container[key]`, on which the statement around it calls each of `methods`."""
    container, *keys = parts(node)
    base = b.lower(container)
    for key in keys:
        value = b.lower(key)
    for method in methods:
        b.implicit_call(base, key, method)
    if "__getitem__" in methods:
        note_lookup(b, base, value, container, "__getitem__")
    if module := own_module(b, base):
        return computed_member(b, module, value, key)
    form = keys[0].type
    if form == "slice":
        return base
    if form == "string":
        use_key(b, base, key)
    return b.part(base, Operation.INDEX, b.text(keys[0]) if form == "integer" else "")


def use_key(b: Lowering, dictionary: Ref, key: Node) -> None:
    """Record a use of the field that a constant key names, in case `dictionary` is a `TypedDict`."""
    if (text := constant(b, key)) and text.isidentifier():
        b.implicit_call(dictionary, key, spaced(text, KEY))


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
    b.implicit_call(awaited, node, "__await__")
    return b.behind(b.part(awaited, "await"), awaited)


@handles("yield")
def _yield(b: Lowering, node: Node) -> Ref:
    value = _wrapper(b, node)
    delegates = node.child_count > 2 and node.children[1].type == "from"
    b.body.yields.append(iterate(b, value, node) if delegates else value)
    return UNKNOWN


@handles("comment", "ellipsis", "pass_statement", "future_import_statement")
def _nothing(b: Lowering, node: Node) -> Ref:
    return UNKNOWN
