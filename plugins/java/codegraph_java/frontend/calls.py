"""Calls, and the lambdas and method references that take their types from a call."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, ScopeKind, part, parts
from codegraph.plugin.terms import (
    Call,
    Expected,
    Function,
    Instance,
    Member,
    Narrow,
    Operation,
    Parameter,
    Passing,
    Project,
    Self,
    Super,
)
from codegraph_java.frontend.lowering import Lowering, Results, handles
from codegraph_java.frontend.parameters import PARAMETERS, declare_parameter
from codegraph_java.frontend.types import type_arguments
from codegraph_java.names import CONSTRUCTOR, method_name

_CALLS = ("method_invocation", "object_creation_expression")
_PRINTING = frozenset({"append", "print", "println", "printf", "format", "formatted", "valueOf"})
_TRANSPARENT = ("parenthesized_expression", "ternary_expression")


def call(
    b: Lowering,
    callee: Ref,
    node: Node,
    generics: tuple[Ref, ...] = (),
    expected: Ref = NOTHING,
    *,
    construct: bool = False,
) -> Ref:
    """A call of `callee` with the node's arguments."""
    written = parts(node.child_by_field_name("arguments"))
    wanting = [_wants_target(b, argument) for argument in written]
    if not any(wanting):
        arguments = [b.lower(argument) for argument in written]
        return b.add(
            Call(callee, tuple(arguments), (), generics, construct, NOTHING if written else expected)
        )
    ref = b.reserve()
    arguments = [
        b.lower(argument, b.add(Expected(ref, str(position))) if wanting[position] else NOTHING)
        for position, argument in enumerate(written)
    ]
    return b.fill(ref, Call(callee, tuple(arguments), (), generics, construct, expected))


def is_constructor_call(b: Lowering, statement: Node) -> bool:
    """Whether a statement is `this(...)` or `super(...)`, in its usual or its repaired form."""
    if statement.type != "expression_statement":
        return statement.type == "explicit_constructor_invocation"
    name = statement.children[0].child_by_field_name("name")
    return name is not None and b.text(name) in ("this", "super")


def _wants_target(b: Lowering, node: Node) -> bool:
    """Whether an argument holds a function, or a call like `toList()`, that only its context can type."""
    pending = [node]
    for each in pending:
        form = each.type
        if form in ("lambda_expression", "method_reference"):
            return True
        if form in _CALLS:
            arguments = parts(each.child_by_field_name("arguments"))
            if not arguments and _may_be_factory(b, each):
                return True
            pending += arguments
        elif form in _TRANSPARENT:
            pending += each.named_children
    return False


def _may_be_factory(b: Lowering, node: Node) -> bool:
    """Whether a call looks static: it has no receiver, or one that starts with a capital."""
    receiver = node.child_by_field_name("object")
    return receiver is None or (receiver.type == "identifier" and b.text(receiver)[:1].isupper())


@handles("method_invocation")
def _invocation(b: Lowering, node: Node, expected: Ref) -> Ref:
    at, receiver = node.child_by_field_name("name"), node.child_by_field_name("object")
    if at is None or at.is_missing:
        return b.lower(receiver)
    name = b.text(at)
    if name in ("this", "super"):
        return _constructor_call(b, node)
    base = NOTHING
    if receiver is None:
        callee = b.name(method_name(name))
    else:
        base = b.lower(receiver)
        if node.children[2].type == "super":
            base = _qualified_super(b, b.text(receiver), base)
        callee = b.add(Member(base, method_name(name)))
    generics = type_arguments(b, node) if node.child_by_field_name("type_arguments") else ()
    value = b.site(EdgeKind.CALLS, call(b, callee, node, generics, expected), at, name)
    if name in _PRINTING and type(made := b.terms[value]) is Call:
        b.stringify(at, *made.arguments)
    if name == "toString" and b.text(node.children[-1]) == "()":
        # Whatever the receiver is, and however little is known of it.
        return b.behind(b.instance("String"), base)
    if name == "append" and (buffer := _buffer(b, receiver)):
        b.update(buffer, value)
    return value


def _buffer(b: Lowering, receiver: Node | None) -> str:
    """The local `StringBuilder` at the start of a chain of calls, if there is one."""
    while receiver is not None and receiver.type == "method_invocation":
        receiver = receiver.child_by_field_name("object")
    name = b.text(receiver) if receiver is not None and receiver.type == "identifier" else ""
    return name if name in b.buffers and b.is_local(name) else ""


def _qualified_super(b: Lowering, name: str, named: Ref) -> Ref:
    """`A.super`: the base of the enclosing class `A`, or else the interface `A`."""
    enclosing = b.enclosing(name)
    return b.add(Super(enclosing) if enclosing else Instance(named))


@handles("explicit_constructor_invocation")
def _constructor_call(b: Lowering, node: Node) -> Ref:
    at = node.child_by_field_name("constructor") or node.child_by_field_name("name") or node
    owner = b.owners[-1].ref
    b.lower(node.child_by_field_name("object"))
    callee = Super(owner) if b.text(at) == "super" else Member(b.add(Self(owner)), CONSTRUCTOR)
    return b.site(EdgeKind.CALLS, call(b, b.add(callee) if owner else UNKNOWN, node), at)


@handles("lambda_expression")
def _lambda(b: Lowering, node: Node, expected: Ref) -> Ref:
    written, body = node.child_by_field_name("parameters"), node.child_by_field_name("body")
    nodes = [written] if written and written.type == "identifier" else parts(written)
    with b.enter(ScopeKind.FUNCTION):
        parameters = [_lambda_parameter(b, each, position, expected) for position, each in enumerate(nodes)]
        results = Results(b.add(Project(expected, Operation.RESULT)) if expected else NOTHING)
        outer, b.returns = b.returns, results
        value = b.lower(body, results.expected)
        b.returns = outer
    # A body that ends by throwing suits a function type with any result.
    if body and body.type == "block" and [last.type for last in parts(body)[-1:]] == ["throw_statement"]:
        value = NOTHING if results.values else UNKNOWN
    function = b.declaration(Function("", tuple(parameters), b.union(value, *results.values)))
    b.closure(function, node, body)
    return function


def _lambda_parameter(b: Lowering, node: Node, position: int, expected: Ref) -> Ref:
    inferred = b.add(Project(expected, Operation.PARAMETER, str(position))) if expected else UNKNOWN
    if node.type in PARAMETERS:
        return declare_parameter(b, node, inferred=inferred)
    parameter = b.add(Parameter(b.text(node), type=inferred))
    b.declare(b.text(node), parameter)
    return parameter


@handles("method_reference")
def _method_reference(b: Lowering, node: Node, expected: Ref) -> Ref:
    written, at = node.children[0], node.children[-1]
    base = b.lower(written)
    if at.type != "new":
        methods = b.add(Member(base, method_name(b.text(at))))
        b.site(EdgeKind.REFERENCES, b.add(Narrow(methods, expected)), at)
        return methods
    if part(node, "array_type") is None:
        declared = b.add(Narrow(b.add(Member(base, CONSTRUCTOR)), expected))
        b.site(EdgeKind.REFERENCES, b.first(declared, base), at)
    anything = b.add(Parameter("", passing=Passing.REST))
    return b.add(Function("", (anything,), b.add(Instance(base))))
