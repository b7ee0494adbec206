"""Calls, and the lambdas and callable references that take their types from a call."""

from collections.abc import Callable

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, ScopeKind, extension_name, part, parts
from codegraph.plugin.terms import (
    Call,
    Expected,
    Function,
    Instance,
    Member,
    Name,
    Narrow,
    Operation,
    Parameter,
    Project,
)
from codegraph_java.names import ELEMENT, method_name, type_name
from codegraph_kotlin.frontend import types
from codegraph_kotlin.frontend.grouping import operand, postfix
from codegraph_kotlin.frontend.imports import dotted, package_before
from codegraph_kotlin.frontend.lowering import Lowering, Results, handles

_MAY_HOLD_FUNCTION = (
    *("lambda_literal", "callable_reference", "labeled_expression", "parenthesized_expression"),
    *("if_expression", "when_expression"),
)
_NEVER_RETURN = ("error", "TODO", "fail", "exitProcess")
_TYPED_BY_CONTEXT = ("compareBy", "compareByDescending")
_ASSERTIONS = ("require", "check", "assertTrue")
# Java's `String` has these too, with other results. Kotlin hides them.
_HIDDEN = ("split", "lines")


def call(
    b: Lowering,
    callee: Callable[[Ref], Ref],
    listed: Node | None,
    block: Node | None = None,
    generics: tuple[Ref, ...] = (),
    expected: Ref = NOTHING,
    label: str = "",
) -> Ref:
    """A call with the arguments that are `listed`, and a trailing `block`. `callee` is given the call."""
    ref = b.reserve()
    called, arguments, keywords = callee(ref), [], []
    for position, argument in enumerate(parts(listed)):
        value = parts(argument)[-1] if argument.type == "value_argument" else argument
        keywords.append(b.word(argument.children[0]) if value != argument and part(argument, "=") else "")
        if value.type == "spread_expression":
            keywords[-1] = keywords[-1] or "*"
            arguments.append(b.add(Project(b.lower(value.children[-1]), ELEMENT)))
        else:
            arguments.append(argument_of(b, ref, position, value, label))
    if block:
        wanted = b.add(Expected(ref, str(len(arguments))))
        if label[:1].isupper() and not arguments:
            # `Runnable { }` makes an object of a functional interface.
            wanted = b.first(wanted, NOTHING if generics else expected, ref)
        written = part(block, "label")
        arguments.append(_lambda(b, block.children[-1], wanted, b.text(written)[:-1] if written else label))
        keywords.append("")
    # Most calls settle their own type arguments, and so can help to choose the call that takes them.
    expected = expected if type(b.terms[expected]) is Instance or label in _TYPED_BY_CONTEXT else NOTHING
    named = tuple(keywords) if any(keywords) else ()
    return b.fill(
        ref, Call(called, tuple(arguments), named, generics, expected=expected, trailing=bool(block))
    )


def argument_of(b: Lowering, call: Ref, position: int, node: Node, label: str) -> Ref:
    """An argument, which if it holds a function takes its types from the call."""
    is_reference = node.type == "navigation_expression" and part(node, "::")
    is_open = node.type == "call_expression" and b.text(node.children[0]).startswith(_TYPED_BY_CONTEXT)
    if node.type not in _MAY_HOLD_FUNCTION and not (is_reference or is_open):
        return b.lower(node)
    wanted = b.add(Expected(call, str(position)))
    return _lambda(b, node, wanted, label) if node.type == "lambda_literal" else b.lower(node, wanted)


@handles("call_expression")
@postfix
def _call(b: Lowering, node: Node, expected: Ref) -> Ref:
    block, head = part(node, "annotated_lambda"), node
    # The grammar reads `f(a) { }` as a call of `f(a)`.
    if block and not part(node, "value_arguments") and (inner := operand(b, node)).type == "call_expression":
        head = node if part(inner, "annotated_lambda") else inner
    listed, written = part(head, "value_arguments"), operand(b, head)
    at = (
        written.children[-1]
        if written.type == "navigation_expression" and not part(written, "::")
        else written
    )
    name = b.word(at) if at.type == "identifier" else "invoke"
    if written.type == "identifier" and name in _ASSERTIONS and (tests := parts(listed)):
        b.asserted.add(tests[0].children[-1].id)
    generics = types.type_arguments(b, part(head, "type_arguments"))
    made = call(b, lambda ref: _callee(b, written, at, name, ref), listed, block, generics, expected, name)
    b.site(EdgeKind.CALLS, made, at if at.type == "identifier" else listed or block or node, name)
    if written.type == "identifier" and name in _NEVER_RETURN:
        b.jump()
    return made


def _callee(b: Lowering, written: Node, at: Node, name: str, call: Ref) -> Ref:
    if written.type == "identifier":
        return b.function_named(name, call)
    if at == written:
        return b.method_of(b.lower(written), name)
    if package := package_before(b, written):
        return b.choice(
            *[b.add(Member(package, each)) for each in (method_name(name), type_name(name))], call=call
        )
    receiver = operand(b, written)
    base = b.lower(receiver)
    hiding = NOTHING
    if name in _HIDDEN:
        hiding = b.add(Member(base, "", b.add(Name(b.module_scope.ref, extension_name(method_name(name))))))
    # A smart cast adds a type to those that the receiver has.
    uncast = b.paths.get(receiver.id, (NOTHING, base))[1]
    return b.choice(hiding, b.method_of(base, name), b.method_of(uncast, name), call=call)


@handles("lambda_literal")
def _lambda(b: Lowering, node: Node, expected: Ref, label: str = "") -> Ref:
    def wanted(operation: str, key: str = "") -> Ref:
        return b.add(Project(expected, operation, key)) if expected else NOTHING

    listed, results = (
        part(node, "lambda_parameters"),
        Results(label or "lambda", wanted(Operation.RESULT), True),
    )
    with b.enter(ScopeKind.FUNCTION), b.function(results, wanted(Operation.RECEIVER)):
        parameters = [
            _lambda_parameter(b, each, wanted(Operation.PARAMETER, str(position)) or UNKNOWN)
            for position, each in enumerate(parts(listed))
        ]
        if expected and not part(node, "->"):
            # If the lambda takes no parameter, `it` is that of a lambda around it.
            parameters.append(
                b.declaration(Parameter("it", type=wanted(Operation.SOLE_PARAMETER), optional=True))
            )
            b.declare("it", b.choice(parameters[0], b.local("it")))
        value = statements(b, [each for each in parts(node) if each != listed], results.expected)
    function = b.declaration(
        Function("", tuple(parameters), b.union(value, *results.values) or b.instance("Unit"))
    )
    b.closure(function, node, next(iter(parts(node)[bool(listed) :]), None))
    return function


def statements(b: Lowering, nodes: list[Node], expected: Ref) -> Ref:
    """Lower statements in turn, and give the value of the last."""
    for each in nodes[:-1]:
        b.lower(each)
    return b.lower(nodes[-1], expected) if nodes else NOTHING


def _lambda_parameter(b: Lowering, node: Node, inferred: Ref) -> Ref:
    at = part(node, "identifier")
    parameter = b.declaration(
        Parameter(b.word(at) if at else "", type=types.declared_type(b, node) or inferred)
    )
    if at:
        b.declare(b.word(at), parameter)
    else:
        destructure(b, node, parameter)
    return parameter


def destructure(b: Lowering, node: Node | None, whole: Ref) -> None:
    """Declare the variables of `(a, b)`."""
    for position, variable in enumerate(parts(node), 1):
        if (at := part(variable, "identifier")) and b.word(at) != "_":
            b.variable(
                b.word(at), types.declared_type(b, variable), b.operation(whole, f"component{position}", at)
            )


@handles("callable_reference")
def callable_reference(b: Lowering, node: Node, expected: Ref) -> Ref:
    """`::name`, `value::name`, `Type::name` or `Type::class`."""
    at, written = node.children[-1], operand(b, node)
    name, names = b.word(at), dotted(written)
    if (
        names
        and b.word(names[-1])[:1].isupper()
        and not (b.word(names[-1]).isupper() and len(b.word(names[-1])) > 1)
    ):
        base = b.add(Instance(b.site(EdgeKind.REFERENCES, types.named_class(b, names), names[-1])))
    else:
        base = (
            NOTHING
            if written.type == "::"
            else b.lower_type(written)
            if written.type in types.FORMS
            else b.lower(written)
        )
    if name == "class":
        return b.behind(b.instance("$class", base), base)
    functions = b.method_of(base, name, stand_ins=False) if base else b.function_named(name, values=False)
    read = b.property_of(base, name) if base else b.value_named(name)
    b.site(EdgeKind.REFERENCES, b.add(Narrow(b.choice(functions, read), expected)), at, name)
    return b.choice(functions, b.add(Function("", (b.add(Parameter("", optional=True)),), read)))


@handles("labeled_expression")
def _labeled(b: Lowering, node: Node, expected: Ref) -> Ref:
    label, inner = b.text(node.children[0])[:-1], node.children[-1]
    if label in ("break", "continue"):
        b.jump()
        return NOTHING
    return _lambda(b, inner, expected, label) if inner.type == "lambda_literal" else b.lower(inner, expected)
