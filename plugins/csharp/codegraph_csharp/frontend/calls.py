"""Calls, and the lambdas that take their types from a call."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, ScopeKind, child, part
from codegraph.plugin.terms import Call, Expected, Function, Literal, Operation, Parameter, Passing
from codegraph_csharp.frontend.lowering import Lowering, Results, handles, last, operands
from codegraph_csharp.frontend.parameters import declare_lambda_parameters
from codegraph_csharp.frontend.types import segments, simple
from codegraph_csharp.names import AWAITED, TARGET, method_name

_TASKS = "System.Threading.Tasks"
_TARGET_TYPED = frozenset(
    {"lambda_expression", "anonymous_method_expression", "implicit_object_creation_expression"}
    | {"declaration_expression", "collection_expression", "conditional_expression", "switch_expression"}
    | {"tuple_expression", "parenthesized_expression"}
)


def call(
    b: Lowering,
    callee: Ref,
    listed: Node | list[Node] | None,
    generics: tuple[Ref, ...] = (),
    *,
    construct: bool = False,
) -> Ref:
    """A call of `callee` with a list of arguments."""
    ref, values, keywords = b.reserve(), [], []
    for position, argument in enumerate(listed if isinstance(listed, list) else operands(listed)):
        given, name = (
            (last(argument), child(argument, "name")) if argument.type == "argument" else (argument, None)
        )
        needs_type = given is not None and (given.type in _TARGET_TYPED or b.type.repeats[b.text(given)] > 1)
        expected = b.add(Expected(ref, str(position))) if needs_type else NOTHING
        mode = (part(argument, "out") or part(argument, "ref")) if given != argument else None
        value = b.lower(given, b.project(expected, TARGET) if mode else expected) or UNKNOWN
        values.append(b.instance(f"__{mode.type}", value) if mode else value)
        keywords.append(b.spelling(name) if name else "")
    return b.fill(
        ref, Call(callee, tuple(values), tuple(keywords) if any(keywords) else (), generics, construct)
    )


def receiver_of(b: Lowering, access: Node) -> Ref:
    """The value before the dot of `a.b`, `a?.b` or `a->b`."""
    if access.type == "member_binding_expression":
        return b.subject
    value = b.field(access, "expression") or UNKNOWN
    return b.project(value, TARGET) if part(access, "->") else value


@handles("invocation_expression")
def _invocation(b: Lowering, node: Node) -> Ref:
    function, arguments = child(node, "function") or node, child(node, "arguments")
    if function.type in ("member_access_expression", "member_binding_expression"):
        receiver = receiver_of(b, function)
        at, generics = simple(b, child(function, "name") or function)
        callee = b.extensible_member(receiver, method_name(b.spelling(at)))
    elif function.type in ("identifier", "generic_name"):
        at, generics = simple(b, function)
        if (name := b.spelling(at)) == "nameof" and (given := last(last(arguments))):
            b.lower(given)
            return b.add(Literal("String", b.spelling(segments(given)[-1]).partition("<")[0]))
        receiver, callee = NOTHING, b.name(name if b.is_local(name) else method_name(name))
    else:
        receiver, callee, generics, at = (
            NOTHING,
            b.lower(function),
            (),
            function.children[-1] if function.child_count else function,
        )
    value = b.site(EdgeKind.CALLS, call(b, callee, arguments, generics), at, b.spelling(at))
    # `ToString` gives a string, however little is known of the receiver.
    return b.behind(b.instance("String"), receiver) if receiver and b.text(at) == "ToString" else value


def lower_body(b: Lowering, body: Node | None, expected: Ref) -> Ref:
    """Lower the block or expression of a function, and give what it returns."""
    outer, b.returns = b.returns, Results(expected)
    value = b.lower(last(body) if body and body.type == "arrow_expression_clause" else body, expected)
    results, b.returns = b.returns, outer
    return b.union(value, *results.values)


@handles("lambda_expression", "anonymous_method_expression")
def _lambda(b: Lowering, node: Node, expected: Ref) -> Ref:
    body = child(node, "body") or last(node)
    is_async = any(b.text(each) == "async" for each in node.children if each.type == "modifier")
    with b.enter(ScopeKind.FUNCTION):
        attributes = tuple(
            b.lower(each)
            for part in node.children
            if part.type == "attribute_list"
            for each in operands(part)
        )
        parameters = declare_lambda_parameters(b, node, expected)
        declared = b.lower_type(child(node, "type"))
        wanted = declared or b.project(expected, Operation.RESULT)
        returned = lower_body(b, body, b.project(wanted, AWAITED) if is_async else wanted)
    if child(node, "parameters") is None:
        # `delegate { }` suits any list of parameters.
        parameters = (b.add(Parameter("", passing=Passing.REST)),)
    result = b.library(_TASKS, "Task", *filter(None, [returned])) if is_async else returned
    if not result and (final := last(body)) and "throw" in (final.type + (body or final).type):
        # A body that ends by throwing suits a delegate with any result.
        result = UNKNOWN
    function = b.declaration(
        Function("", parameters, declared or result, returned=returned, decorators=attributes)
    )
    b.closure(function, node, body)
    return function
