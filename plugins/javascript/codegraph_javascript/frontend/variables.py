"""Variables. Those at the top level are symbols; a function or class takes the name of its variable."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, Definition, EdgeKind, OpenScope, Ref, SymbolKind, Trait, parts
from codegraph.plugin.terms import Call, Module, Operation, Variable
from codegraph_javascript.frontend import jsdoc
from codegraph_javascript.frontend.libraries import called_name
from codegraph_javascript.frontend.lowering import Lowering, Naming, Shape, Side
from codegraph_javascript.frontend.nodes import (
    DEFINITIONS,
    FUNCTIONS,
    field,
    final_value,
    first_part,
    unwrapped,
)
from codegraph_javascript.frontend.patterns import destructure
from codegraph_javascript.names import DEFAULT, GLOBAL, type_name

_COMPONENT_WRAPPERS = ("forwardRef", "memo", "lazy")
_LOADERS = ("lazy", "dynamic", "loadable", "defineAsyncComponent")


def declare_variable(b: Lowering, node: Node, span: Node, scope: OpenScope, kind: SymbolKind) -> None:
    """Declare the names of one declarator in `scope`."""
    target, initial = field(node, "name"), node.child_by_field_name("value")
    if target.type != "identifier":
        declared = _declared_type(b, node, span)

        def bind(at: Node, value: Ref) -> None:
            naming = Naming(b.text(at), at, span)
            definition = b.symbol(naming, kind, b.header(span)) if scope is b.top_scope else None
            _bind(b, naming.name, scope, definition, NOTHING, value)

        destructure(b, target, b.typed(declared, b.lower(initial, declared)) or UNKNOWN, bind)
        return
    naming = Naming(b.text(target), target, span)
    inner = initial and named_value(b, initial)
    if inner and inner.type in DEFINITIONS:
        b.namings[inner.id] = naming
        value = b.lower(initial, _declared_type(b, node, span))
        wrapper = b.terms[value]
        value = wrapper.arguments[0] if isinstance(wrapper, Call) else value
        b.declare(naming.name, value, named=True, scope=scope)
    elif b.is_stub and node.named_child_count == 1:
        value = b.add(Module(GLOBAL + naming.name))
        scope.bind(naming.name, value)
        scope.bind(type_name(naming.name), value)
    elif scope is b.top_scope:
        value = top_level_variable(b, naming, kind, initial, node)
    else:
        if inner and inner.type == "object":
            b.literal_sides[inner.id] = Side(Shape(b.current, f"{b.current.id}.{naming.name}".lstrip(".")))
        declared = _declared_type(b, node, span)
        value = b.lower(initial, declared)
        _bind(b, naming.name, scope, None, declared, value)
    if side := b.side_of_value.get(value):
        b.side_of_name[scope, naming.name] = side


def top_level_variable(
    b: Lowering, naming: Naming, kind: SymbolKind, initial: Node | None, node: Node
) -> Ref:
    """Declare a variable that is a symbol and owns the sites of its initialiser. Returns its value."""
    inner = initial and final_value(initial)
    wrapper = _library_function(b, inner) if inner else ""
    kind = SymbolKind.FUNCTION if wrapper in _COMPONENT_WRAPPERS and naming.name[:1].isupper() else kind
    bulky = inner is not None and inner.start_point[0] != inner.end_point[0]
    definition = b.symbol(naming, kind, b.header(naming.span, initial if bulky else None).rstrip(" =;"))
    if inner and inner.type == "object":
        b.literal_sides[inner.id] = Side(Shape(definition, definition.id, public=True))
    jsx_before, is_call = b.jsx_count, inner is not None and inner.type == "call_expression"
    with b.inside(definition):
        declared = _declared_type(b, node, naming.span)
        value = b.lower(initial, declared)
        if wrapper in _LOADERS and isinstance(call := b.terms[value], Call) and call.arguments:
            b.may_call(lazily_loaded(b, call.arguments[0]), naming.at, EdgeKind.RENDERS)
        elif inner and is_call and (b.jsx_count or wrapper in _COMPONENT_WRAPPERS):
            _render_wrapped(b, naming.name, inner)
    if kind is SymbolKind.FUNCTION or (is_call and naming.name[:1].isupper() and b.jsx_count > jsx_before):
        definition.traits += (Trait.COMPONENT,)
    _bind(b, naming.name, b.top_scope, definition, declared, value)
    if initial and initial != inner and b.commonjs[-1:] == [value]:
        # In `var app = module.exports = ...`, what is later added to the variable is exported too.
        b.commonjs[-1] = b.name(naming.name)
        b.exported_names.add(naming.name)
    return value


def _render_wrapped(b: Lowering, name: str, call: Node) -> None:
    """`const Page = connect(state)(memo(Inner))` renders `Inner`."""
    for argument in (
        parts(call.child_by_field_name("arguments"))[:1] if name[:1].isupper() or name == "default" else ()
    ):
        if (
            argument.type == "identifier"
            and b.text(argument)[:1].isupper()
            and not b.text(argument).isupper()
        ):
            b.may_call(b.name(b.text(argument)), argument, EdgeKind.RENDERS)
        elif argument.type == "call_expression":
            _render_wrapped(b, name, argument)


def lazily_loaded(b: Lowering, loader: Ref) -> Ref:
    """The component that a function such as `() => import("./Page")` loads."""
    loaded = b.project(b.project(loader, Operation.RESULT), "await")
    return b.first(*(b.property_of(loaded, name) for name in (DEFAULT, "default")), loaded)


def named_value(b: Lowering, initial: Node) -> Node:
    """The expression to which a variable gives its name. `useCallback(f)` is `f`."""
    inner = final_value(initial)
    if _library_function(b, inner) == "useCallback":
        callback = first_part(inner.child_by_field_name("arguments"))
        if callback and unwrapped(callback).type in FUNCTIONS:
            return unwrapped(callback)
    return inner


def _library_function(b: Lowering, node: Node) -> str:
    """The last name of what a call calls, unless that is ours. Many libraries share React's names."""
    name = called_name(b, node) if node.type == "call_expression" else ""
    return "" if name.startswith((".", "@/", "~/")) else name.rpartition(".")[2]


def _declared_type(b: Lowering, declarator: Node, span: Node) -> Ref:
    return b.lower_type(declarator.child_by_field_name("type")) or jsdoc.declared_type(b, span)


def _bind(
    b: Lowering, name: str, scope: OpenScope, symbol: Definition | None, declared: Ref, value: Ref
) -> None:
    if declared:
        b.declared_types[scope, name] = declared
    typed = declared and b.first(declared, value)
    held = value or (NOTHING if b.is_ambient else b.builtin_value("undefined"))
    if symbol is None:
        b.declare(name, b.add(Variable("", typed, held)) if declared else value, scope=scope)
        b.store(declared, value)
        return
    b.variables[scope, name] = symbol
    variable = b.declaration(Variable(symbol.id, typed, held))
    scope.bind(name, variable)
    if declared:
        b.store(variable, value)
