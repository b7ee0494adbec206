"""Types, lowered to the values that they describe.

Nothing is computed: a conditional type is both of its branches, and `Pick<T, K>` is `T`.
"""

import re
from collections.abc import Callable

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Reason, Ref, ScopeKind, parts
from codegraph.plugin.terms import ClassOf, Instance, Literal, Module, Operation, Parameter, Tuple, Variable
from codegraph_javascript.frontend.functions import lower_function
from codegraph_javascript.frontend.lowering import Lowering, Shape, Side, handles_type
from codegraph_javascript.frontend.nodes import field, first_part
from codegraph_javascript.names import ANY, DEFAULT_TYPE, INDEX, type_name

_IMPORT = re.compile(r"""import\(\s*["']([^"']*)["'][^)]*\)""")
_INFERRED = re.compile(r"\binfer\s+([\w$]+)")
_PRIMITIVES = {
    "string": "String",
    "number": "Number",
    "boolean": "Boolean",
    "bigint": "BigInt",
    "symbol": "Symbol",
    "void": "undefined",
    "never": "undefined",
    "undefined": "undefined",
    "null": "undefined",
    "true": "Boolean",
    "false": "Boolean",
}
_VAGUE = ("Object", "Function", "mixed")
"""Types that say less than what is assigned or passed to them does."""


@handles_type(
    "type_identifier", "nested_type_identifier", "generic_type", "member_expression", "call_expression"
)
def _reference(b: Lowering, node: Node) -> Ref:
    return named_type(b, node, EdgeKind.REFERENCES)


def named_type(b: Lowering, node: Node, kind: str) -> Ref:
    """A value of the type that `node` names, with a site of `kind`."""
    name = field(node, "name") if node.type == "generic_type" else node
    arguments = type_arguments(b, node)
    text = b.text(name)
    if name.type == "type_identifier" and b.is_free(type_name(text)) and b.is_free(text):
        if text in _UTILITIES and arguments:
            return _UTILITIES[text](b, arguments)
        if text in _PRIMITIVES:
            return b.builtin_value(_PRIMITIVES[text])
        if text in _VAGUE and kind == EdgeKind.REFERENCES:
            return dictionary(b, arguments[-1]) if arguments else NOTHING
    return b.add(Instance(_declaration(b, name, kind), arguments))


def _declaration(b: Lowering, node: Node, kind: str) -> Ref:
    """In JavaScript, a value may serve as a type: a constructor function, or a required class."""
    if module := _imported(b, node):
        return b.property_of(module, DEFAULT_TYPE)
    outer = node.child_by_field_name("module") or node.child_by_field_name("object")
    at = (node.child_by_field_name("name") or field(node, "property")) if outer else node
    name = b.text(at)
    if outer:
        base = _entity(b, outer)
        term = b.property_of(base, DEFAULT_TYPE if name == "default" else type_name(name))
        return b.site(kind, term if b.is_typescript else b.first(term, b.property_of(base, name)), at)
    scope = b.scope_of(type_name(name))
    if scope is None and not b.is_typescript and not b.is_free(name):
        return b.site(kind, b.name(name), at)
    term = b.name(type_name(name))
    is_parameter = scope is not None and not scope.bindings[type_name(name)].named
    return term if is_parameter or b.is_stub else b.site(kind, term, at)


def _entity(b: Lowering, node: Node) -> Ref:
    """The value that a dotted name in a type means."""
    if module := _imported(b, node):
        return module
    if outer := node.child_by_field_name("object"):
        at = node.child_by_field_name("property")
        return b.site(EdgeKind.REFERENCES, b.member(_entity(b, outer), b.text(at)), at) if at else UNKNOWN
    return b.lower(node)


def _imported(b: Lowering, node: Node) -> Ref:
    if node.type not in ("call_expression", "identifier", "type_identifier"):
        return NOTHING
    if match := _IMPORT.fullmatch(b.text(node)):
        b.mark_imports(node, Reason.TYPE_ONLY)
    return b.site(EdgeKind.IMPORTS, b.add(Module(match[1])), node, match[1]) if match else NOTHING


def type_arguments(b: Lowering, node: Node) -> tuple[Ref, ...]:
    """The type arguments that are written at `node`."""
    written = node.child_by_field_name("type_arguments")
    return tuple([b.lower_type(each) or UNKNOWN for each in parts(written)]) if written else ()


def dictionary(b: Lowering, item: Ref) -> Ref:
    """An object that holds `item` under any key."""
    shape = Shape(b.current, b.current.id, interface=True)
    add_index_signature(b, shape, item)
    return b.object_of(shape)


def add_index_signature(b: Lowering, shape: Shape, item: Ref) -> None:
    """Let a shape hold `item` under any key."""
    # The slot takes the functions of a dispatch table. `any` is left without, since most values would fit it.
    has_slot = item > UNKNOWN and not b.is_stub and type(b.terms[item]) is not Literal
    held = b.add(Parameter("", b.slot(), item) if has_slot else Variable("", item or UNKNOWN))
    for name in (INDEX, ANY):
        b.open(shape).bind(name, held)


def _parameter_tuple(b: Lowering, arguments: tuple[Ref, ...]) -> Ref:
    return b.add(Tuple(tuple(b.project(arguments[0], Operation.PARAMETER, position) for position in "0123")))


_UTILITIES: dict[str, Callable[[Lowering, tuple[Ref, ...]], Ref]] = {
    "Record": lambda b, arguments: dictionary(b, arguments[-1]),
    "ReturnType": lambda b, arguments: b.project(arguments[0], Operation.RESULT),
    "Awaited": lambda b, arguments: b.project(arguments[0], "await"),
    "InstanceType": lambda b, arguments: b.add(Instance(arguments[0])),
    "Parameters": _parameter_tuple,
}


@handles_type(
    "type_annotation",
    "opting_type_annotation",
    "omitting_type_annotation",
    "adding_type_annotation",
    "parenthesized_type",
    "readonly_type",
    "optional_type",
    "flow_maybe_type",
    "constraint",
    "default_type",
    "literal_type",
)
def _wrapped(b: Lowering, node: Node) -> Ref:
    return b.lower_type(first_part(node))


@handles_type("predefined_type", "null", "undefined", "true", "false", "existential_type")
def _primitive(b: Lowering, node: Node) -> Ref:
    name = _PRIMITIVES.get(b.text(node))
    return b.builtin_value(name) if name else NOTHING


@handles_type("string")
def _string(b: Lowering, node: Node) -> Ref:
    return b.add(Literal("String", b.string(node)))


@handles_type("number", "unary_expression")
def _number(b: Lowering, node: Node) -> Ref:
    return b.builtin_value("Number")


@handles_type("index_type_query", "template_literal_type")
def _key(b: Lowering, node: Node) -> Ref:
    for child in parts(node):
        b.lower_type(child)
    return b.builtin_value("String")


@handles_type("type_predicate_annotation", "type_predicate")
def _predicate(b: Lowering, node: Node) -> Ref:
    return b.builtin_value("Boolean")


@handles_type("union_type", "intersection_type")
def _union(b: Lowering, node: Node) -> Ref:
    return b.union(*[b.lower_type(child) or UNKNOWN for child in parts(node)])


@handles_type("array_type")
def _array(b: Lowering, node: Node) -> Ref:
    return b.builtin_value("Array", b.lower_type(first_part(node)) or UNKNOWN)


@handles_type("tuple_type")
def _tuple(b: Lowering, node: Node) -> Ref:
    items = [b.lower_type(child.child_by_field_name("type") or child) or UNKNOWN for child in parts(node)]
    if any(b.source.startswith(b"...", child.start_byte) for child in parts(node)):
        return b.builtin_value("Array", b.union(*items))
    return b.add(Tuple(tuple(items)))


@handles_type("rest_type")
def _rest(b: Lowering, node: Node) -> Ref:
    return b.project(b.lower_type(first_part(node)), "iterate")


@handles_type("function_type")
def _function(b: Lowering, node: Node) -> Ref:
    return lower_function(b, node)


@handles_type("constructor_type")
def _constructor(b: Lowering, node: Node) -> Ref:
    lower_function(b, node)
    return b.add(ClassOf(b.lower_type(node.child_by_field_name("type")) or UNKNOWN))


@handles_type("this_type")
def _this(b: Lowering, node: Node) -> Ref:
    """In a stub's static method, it is an object of the class on which the method is called."""
    side = b.frame.side
    return b.receiver(Side(side.shape)) if b.is_stub and side and side.static else b.frame.this


@handles_type("type_query")
def _typeof(b: Lowering, node: Node) -> Ref:
    inner = first_part(node)
    return _entity(b, inner) if inner else UNKNOWN


@handles_type("lookup_type")
def _lookup(b: Lowering, node: Node) -> Ref:
    outer, *_, index = parts(node)
    base, key = b.lower_type(outer), first_part(index) if index.type == "literal_type" else None
    if key is None:
        b.lower_type(index)
        return b.project(base, Operation.INDEX)
    return (
        b.property_of(base, b.key(key))
        if key.type == "string"
        else b.project(base, Operation.ITEM, b.text(key))
    )


@handles_type("conditional_type")
def _conditional(b: Lowering, node: Node) -> Ref:
    with b.enter(ScopeKind.BLOCK):
        for name in _INFERRED.findall(b.text(field(node, "right"))):
            b.declare(type_name(name), UNKNOWN)
        b.lower_type(field(node, "left"))
        b.lower_type(field(node, "right"))
        return b.union(
            *[b.lower_type(field(node, name)) or UNKNOWN for name in ("consequence", "alternative")]
        )
