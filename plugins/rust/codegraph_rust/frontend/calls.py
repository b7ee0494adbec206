"""Calls, closures and struct literals."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, ScopeKind, child
from codegraph.plugin import terms as t
from codegraph_rust.frontend.lowering import Lowering, handles
from codegraph_rust.frontend.patterns import bind_pattern
from codegraph_rust.names import field_name, type_name

_INFERRED = frozenset(
    [
        "Ok",
        "Some",
        "collect",
        "default",
        "from",
        "into",
        "parse",
        "sum",
        "try_from",
        "try_into",
        "unwrap_or_default",
    ]
)
"""The functions whose result takes its type from where it goes."""
_CONVERSIONS = {"into": "from", "try_into": "try_from", "parse": "from_str", "collect": "from_iter"}
"""Each of these methods calls a function of the type that is wanted of it."""
_EMPTY = ("Err", "Vec::new", "Vec::with_capacity", "VecDeque::new", "HashMap::new", "BTreeMap::new")


@handles("call_expression")
def _call(b: Lowering, node: Node, expected: Ref) -> Ref:
    function, receiver = node.children[0], NOTHING
    type_arguments = b.type_arguments(function)
    if function.type == "generic_function":
        function = function.children[0]
    if at := child(function, "field"):
        callee = b.extensible_member(receiver := b.field(function, "value"), b.text(at))
    elif function.type in ("identifier", "scoped_identifier"):
        callee, at = b.named(function, "type" if b.text(function) == "Self" else "")
    else:
        callee = b.lower(function)
    call, name, path = b.reserve(), b.text(at) if at else "", child(function, "path")
    arguments = [
        b.lower(each, b.add(t.Expected(call, str(position))))
        for position, each in enumerate(b.items(child(node, "arguments")))
    ]
    if path and path.type == "bracketed_type":
        # In `<A as B>::c()`, the trait's function is that of the `impl` for A.
        # The union keeps A from being taken for the type of the result.
        expected = b.add(t.Union((b.field(path.children[1], "type"),)))
    elif name not in _INFERRED:
        expected = NOTHING
    b.fill(call, t.Call(callee, tuple(arguments), type_arguments=type_arguments, expected=expected))
    if at and receiver:
        _method_call(b, function, at, receiver, arguments, (*type_arguments[:1], expected))
    elif function.type.endswith("identifier") and b.text(function).endswith(_EMPTY):
        b.blanks.add(call)
    b.site(EdgeKind.CALLS, call, at or function, None if at else "")
    if name == "clone" and path and arguments:
        return b.first(arguments[0], call)
    if name in ("Ok", "Some") and arguments:
        return b.behind(call, arguments[0])
    return b.first(call, _rearranged(b, name, receiver)) if name in ("flatten", "transpose") else call


def _rearranged(b: Lowering, method: str, receiver: Ref) -> Ref:
    """The results that no stub can state, since they take the receiver's type argument apart."""
    operation = "for" if method == "flatten" else "?"
    inner = b.add(t.Project(b.add(t.Project(receiver, operation)), operation))
    if method == "flatten":
        return b.instance(type_name("Iterator"), inner)
    return b.instance(type_name("Result"), b.instance(type_name("Option"), inner))


def _method_call(
    b: Lowering, function: Node, at: Node, receiver: Ref, given: list[Ref], wanted: tuple[Ref, ...]
) -> None:
    """What a method of the standard library calls in turn, or tells about a collection that was empty."""
    name, holder = b.text(at), function.children[0]
    if name in _CONVERSIONS:
        b.implicit_call(wanted[0], at, _CONVERSIONS[name])
        for type in wanted if name == "collect" else ():
            _fill_holes(b, type, b.add(t.Project(receiver, "for")))
    elif name == "to_string":
        b.implicit_call(receiver, at, "fmt")
    elif receiver in b.blanks and holder.type == "identifier" and name in ("push", "push_back", "insert"):
        b.assign(b.text(holder), b.add(t.Instance(b.add(t.ClassOf(receiver)), tuple(given))))


def _fill_holes(b: Lowering, type: Ref, item: Ref) -> None:
    """Let the `_` of `Vec<_>`, `HashMap<_, _>` or `Result<Vec<_>>` stand for what is collected."""
    name, arguments = b.written(type)
    if name in ("Result", "Option") and arguments:
        _fill_holes(b, arguments[0], b.add(t.Project(item, "?")))
        return
    for position, argument in enumerate(arguments):
        if argument != UNKNOWN and isinstance(b.terms[argument], t.Unknown):
            pair = t.Project(item, t.Operation.ITEM, str(position))
            b.fill(argument, pair if len(arguments) > 1 else t.Union((item,)))


@handles("closure_expression")
def _closure(b: Lowering, node: Node, expected: Ref) -> Ref:
    listed, parameters, body = child(node, "parameters"), list[Ref](), child(node, "body")
    with b.enter(ScopeKind.BLOCK):
        for each in listed.children if listed else ():
            if each.is_named or each.type == "_":
                written = b.lower(each) if each.type == "parameter" else NOTHING
                given = t.Project(expected or UNKNOWN, t.Operation.PARAMETER, str(len(parameters)))
                parameters.append(b.declaration(t.Parameter(b.text(each), type=written or b.add(given))))
                bind_pattern(b, child(each, "pattern") or each, parameters[-1])
        declared = b.field(node, "return_type")
        returned = b.body(body, declared)
    closure = b.declaration(t.Function("", tuple(parameters), declared or returned, returned=returned))
    b.closure(closure, node, body)
    return closure


@handles("struct_expression")
def _struct(b: Lowering, node: Node) -> Ref:
    type, at = b.named(node.children[0], "type")
    made = b.site(EdgeKind.CALLS, b.add(t.Call(type, construct=True)), at)
    for field in b.items(child(node, "body")):
        written = field.children[-1] if field.children else None
        name = written if field.type == "shorthand_field_initializer" else child(field, "field")
        place = b.member(made, field_name(b.text(name))) if name else made
        value = b.lower(written, place)
        if name and name.type != "integer_literal":
            b.store(b.site(EdgeKind.WRITES, place, name), value)
    return made
