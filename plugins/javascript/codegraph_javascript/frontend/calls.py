"""Calls, constructions and tagged templates."""

from collections.abc import Callable

from tree_sitter import Node

from codegraph.plugin import NOTED, NOTHING, RAISES, UNKNOWN, EdgeKind, Reason, Ref, parts
from codegraph.plugin.terms import Call, Expected, Function, Member, Module, Parameter, Possibly, Tuple
from codegraph_javascript.frontend.annotations import type_arguments
from codegraph_javascript.frontend.expressions import callee, positions
from codegraph_javascript.frontend.libraries import library_name
from codegraph_javascript.frontend.lowering import Lowering, Naming, handles
from codegraph_javascript.frontend.nodes import (
    FUNCTIONS,
    field,
    first_part,
    is_name,
    last_name,
    takes_context,
    unwrapped,
)
from codegraph_javascript.frontend.objects import finish_library_call, prepare_library_call
from codegraph_javascript.frontend.requiring import required, required_module, required_specifier
from codegraph_javascript.names import GLOBAL, TO_PRIMITIVE
from codegraph_javascript.runners import describe_callback

_SHAPING = (
    "Object.assign",
    "Object.defineProperty",
    "Object.defineProperties",
    "Object.setPrototypeOf",
    "util.inherits",
    "inherits",
)
_SHAPING_NAMES = frozenset(each.rpartition(".")[2] for each in _SHAPING)
_CONVERTERS = {"stringify": "JSON.stringify", "String": "String", "Number": "Number"}
_SUBSCRIBERS = frozenset(
    """setTimeout setInterval setImmediate queueMicrotask nextTick requestAnimationFrame requestIdleCallback
    addEventListener addListener on once subscribe useEffect useLayoutEffect onMount onMounted onBeforeMount
    onUnmounted onBeforeUnmount onDestroy watchEffect handleSubmit""".split()  # noqa: SIM905
)
"""Functions of platforms and libraries that later call the function which they are given."""
_FAILING = frozenset({"reject", "next", "done", "callback", "cb"})
_NAMES = ("identifier", "property_identifier", "private_property_identifier", "super")

_CallHandler = Callable[[Lowering, Node, Ref], Ref | None]
_CALL_HANDLERS: dict[str, _CallHandler] = {}


def handles_call(*names: str) -> Callable[[_CallHandler], _CallHandler]:
    """A decorator for what lowers the calls with these last names. If it gives None, the call is plain."""

    def register(handler: _CallHandler) -> _CallHandler:
        _CALL_HANDLERS.update(dict.fromkeys(names, handler))
        return handler

    return register


@handles("call_expression")
def _call_expression(b: Lowering, node: Node, expected: Ref) -> Ref:
    function = field(node, "function")
    if function.type == "import":
        return _dynamic_import(b, function, first_part(field(node, "arguments")))
    if at := required_specifier(b, node):
        specifier = b.text(at)[1:-1]
        b.is_module = True
        b.site(EdgeKind.IMPORTS, required_module(b, specifier), at, specifier)
        if b.function_scope is not b.top_scope:
            b.mark_imports(node, Reason.DEFERRED)
        return required(b, specifier)
    if operand := _awaited_operand(b, node):
        return b.project(b.lower(operand), "await")
    # The grammar binds the operator of `await f<T>()`, `!f<T>()` or `a + f<T>()` to `f`.
    awaited = False
    while function.type in ("await_expression", "unary_expression", "binary_expression"):
        b.lower(function.child_by_field_name("left"))
        awaited, function = function.type == "await_expression", parts(function)[-1]
    if function.type == "call_expression" and (operand := _awaited_operand(b, function)):
        awaited, function = True, operand
    if unwrapped(function).type in FUNCTIONS:
        call = _immediate_call(b, node, unwrapped(function))
    else:
        call = _call(b, node, function, expected)
    if (
        b.source.startswith(b"Promise.all(", function.start_byte)
        and library_name(b, function) == "Promise.all"
    ):
        call = _gathered(b, node, call)
    return b.project(call, "await") if awaited else call


def _gathered(b: Lowering, node: Node, ref: Ref) -> Ref:
    """`Promise.all([a, b])` keeps the positions of its results, which no stub can say."""
    call, written = b.terms[ref], first_part(field(node, "arguments"))
    if not (written and isinstance(call, Call) and (items := positions(b, written, call.arguments[0]))):
        return ref
    return b.builtin_value("Promise", b.add(Tuple(tuple([b.project(item, "await") for item in items]))))


def _awaited_operand(b: Lowering, call: Node) -> Node | None:
    """The grammar may read `await (f)` as a call of a function named `await`."""
    is_await = b.source.startswith(b"await", call.start_byte) and b.text(field(call, "function")) == "await"
    return first_part(field(call, "arguments")) if is_await else None


@handles("new_expression")
def _new(b: Lowering, node: Node, expected: Ref) -> Ref:
    return _call(b, node, field(node, "constructor"), expected)


def _dynamic_import(b: Lowering, keyword: Node, argument: Node | None) -> Ref:
    specifier = b.string(argument)
    if argument is None or specifier is None:
        # Frameworks see it as a call of `import`.
        b.site(NOTED, b.add(Call(b.add(Module(f"{GLOBAL}import")), (b.lower(argument),))), keyword)
        return b.builtin_value("Promise", UNKNOWN)
    module = b.site(EdgeKind.IMPORTS, b.add(Module(specifier)), argument, specifier)
    b.mark_imports(argument, Reason.DEFERRED)
    # Routers and lazy loaders take the default export, where we do not see it.
    b.site(
        EdgeKind.REFERENCES, b.if_any(b.add(Possibly(b.property_of(module, "default")))), argument, "default"
    )
    return b.typed(b.builtin_value("Promise", module), module)


def _immediate_call(b: Lowering, node: Node, function: Node) -> Ref:
    """A function that is called where it stands has just these arguments for its parameters."""
    values = tuple([b.lower(argument) for argument in parts(field(node, "arguments"))])
    parameters = tuple([b.add(Parameter("", type=value)) for value in values])
    if at := function.child_by_field_name("name"):
        b.namings[function.id] = b.naming(function, at)
    call = b.add(Call(b.lower(function, b.add(Function("", parameters)) if values else NOTHING), values))
    return b.site(EdgeKind.CALLS, call, at) if at else call


def _call(b: Lowering, node: Node, function: Node, expected: Ref) -> Ref:
    at, written = last_name(function), node.child_by_field_name("arguments")
    name = b.text(at) if at.type in _NAMES else b.string(at) or ""
    if name in _CALL_HANDLERS and written and (special := _CALL_HANDLERS[name](b, node, expected)):
        return special
    target = callee(b, function)
    arguments = [written] if written and written.type == "template_string" else parts(written)
    if name in ("call", "apply") and arguments and arguments[0].type in ("this", "null", "undefined"):
        # The stubs make `f.call` the function itself, so its receiver is no argument.
        arguments = arguments[1:]
    is_library = name in _SHAPING_NAMES and library_name(b, function) in _SHAPING
    if is_library:
        prepare_library_call(b, name, arguments)
    if b.module.is_test:
        _name_test(b, node, function, arguments)
    if name in ("forEach", "map") and arguments and isinstance(method := b.terms[target], Member):
        b.elements[arguments[0].id] = b.project(method.base, "iterate")
    contextual = [takes_context(argument) for argument in arguments]
    ref = b.reserve() if any(contextual) else NOTHING
    values = [
        b.lower(argument, b.add(Expected(ref, str(position))) if contextual[position] else NOTHING)
        for position, argument in enumerate(arguments)
    ]
    if is_library:
        finish_library_call(b, name, arguments, values)
    if name in _CONVERTERS and values and library_name(b, function) in _CONVERTERS.values():
        b.implicit_call(values[0], arguments[0], *(("toJSON",) if name == "stringify" else TO_PRIMITIVE))
    if name in _SUBSCRIBERS:
        for argument, value in zip(arguments, values, strict=True):
            if is_name(argument):
                b.may_call(value, last_name(argument))
    if name in _FAILING and arguments and arguments[0].type == "new_expression":
        _hand_on_error(b, arguments[0], values[0])
    spreads = tuple(
        "*" if argument.type == "spread_element" or name == "apply" else "" for argument in arguments
    )
    call = Call(
        target,
        tuple(values),
        spreads if any(spreads) else (),
        type_arguments(b, node),
        node.type == "new_expression",
        expected if ref else NOTHING,
    )
    ref = b.fill(ref, call) if ref else b.add(call)
    if name:
        return b.site(EdgeKind.CALLS, ref, at, name)
    # With no name of its own, as in `f()()`, a call is cited at its arguments.
    return b.site(EdgeKind.CALLS, ref, written or at, "()")


def _hand_on_error(b: Lowering, node: Node, error: Ref) -> None:
    """`next(new Error())` and `reject(new Error())` are how asynchronous code throws."""
    if b.text(last_name(field(node, "constructor"))).endswith(("Error", "Exception")):
        b.site(RAISES, error, node, "throw")


def _is_own_function(b: Lowering, name: str) -> bool:
    return (b.scope_of(name), name) in b.side_of_name


def _name_test(b: Lowering, call: Node, function: Node, arguments: list[Node]) -> None:
    """Make the callback of a test runner's function a symbol."""
    callback = next((each for each in map(unwrapped, reversed(arguments)) if each.type in FUNCTIONS), None)
    if callback is None:
        return
    words = []
    while function.type in ("member_expression", "call_expression"):
        if at := function.child_by_field_name("property"):
            words.append(b.text(at))
        function = function.child_by_field_name("object") or field(function, "function")
    title = None if arguments[0].type in FUNCTIONS else b.header(arguments[0])
    if (
        function.type == "identifier"
        and not _is_own_function(b, b.text(function))
        and (found := describe_callback([b.text(function), *words[::-1]], title))
    ):
        b.namings[callback.id] = Naming(found[0], function, call, traits=found[1])
