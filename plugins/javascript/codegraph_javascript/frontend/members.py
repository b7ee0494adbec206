"""Members of classes, interfaces and objects, whether a body declares them or an assignment adds them."""

from msgspec.structs import replace
from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, Definition, EdgeKind, Ref, SymbolKind, Trait, part
from codegraph.plugin.terms import Call, Function, Variable
from codegraph_javascript.frontend import jsdoc
from codegraph_javascript.frontend.expressions import callee
from codegraph_javascript.frontend.functions import define_function, lower_function
from codegraph_javascript.frontend.lowering import Lowering, Naming, Shape, Side
from codegraph_javascript.frontend.nodes import DEFINITIONS, final_value, first_part, last_name
from codegraph_javascript.names import type_name


def extension_key(name: str) -> str:
    """The key under which other files add members to whatever has the last name of `name`."""
    return f"javascript\0{name.rpartition('.')[2]}"


def add_property(
    b: Lowering, side: Side, naming: Naming, node: Node, expected: Ref = NOTHING, *, is_field: bool = False
) -> Ref:
    """Give `side` a property that holds `node`. A function is a symbol; with `is_field`, any value is."""
    shape, name, inner = side.shape, naming.name, final_value(node)
    members = b.open(shape)
    declared = jsdoc.declared_type(b, naming.span)
    is_definition = inner.type in DEFINITIONS and inner.id not in b.namings
    field = None
    if is_definition:
        b.namings[inner.id] = naming
    elif is_field:
        field = shape.fields.get(name) or define_field(b, side, naming, node)
    if inner.type == "object" and inner.id not in b.literal_sides:
        prefix = f"{shape.prefix}.{name}".lstrip(".")
        b.literal_sides[inner.id] = Side(Shape(field or shape.parent, prefix, shape.public, shape.escaping))
    owns_value = field is not None and b.current is b.module
    with b.inside(field if field and owns_value else b.current):
        value = b.lower(node, declared or expected)
    if value in b.side_of_value:
        shape.inner[name] = b.side_of_value[value]
    if (is_definition and inner.type != "class") or (field is None and not side.static and not declared):
        members.bind(name, value)
    else:
        typed = declared and b.first(declared, value)
        members.bind(name, b.declaration(Variable(field.id if field else "", typed, value, side.static)))
    if side is b.exports_side:
        note_export(b, name, inner, value)
    return value


def note_export(b: Lowering, name: str, node: Node, value: Ref) -> None:
    """A CommonJS export makes the variable that it names exported, and may be a class, so a type too."""
    b.is_module = True
    if node.type in ("identifier", "shorthand_property_identifier"):
        b.exported_names.add(b.text(node))
    if name[:1].isupper():
        b.exports.bind(type_name(name), value)


def define_field(b: Lowering, side: Side, naming: Naming, initial: Node | None) -> Definition:
    """The symbol of a field, which later assignments share."""
    bulky = initial is not None and initial.start_point[0] != initial.end_point[0]
    signature = b.header(naming.span, initial if bulky else None).rstrip(" =:;")
    kind = SymbolKind.VARIABLE if side is b.exports_side else SymbolKind.FIELD
    definition = side.shape.fields[naming.name] = b.symbol(naming, kind, signature)
    return definition


def add_method(b: Lowering, side: Side, nodes: list[Node], naming: Naming, expected: Ref = NOTHING) -> Ref:
    """Give `side` one method for `nodes`: a single declaration, overloads, or a getter and a setter."""
    members = b.open(side.shape)
    main = naming.span if naming.span in nodes else nodes[0]
    definition = define_function(b, main, naming, nodes)
    signatures = [node for node in nodes if node.child_by_field_name("body") is None]
    getters = [node for node in nodes if part(node, "get")]
    if Trait.PROPERTY in definition.traits:
        visible = getters or ([] if naming.name in members.bindings else nodes)
    else:
        visible = signatures or nodes
    result = UNKNOWN
    for node in nodes:
        own = Naming(naming.name, naming.at, node, side, private=naming.private)
        ref = lower_function(b, node, own, definition, expected=expected, overload=len(visible) > 1)
        result = ref if node == main else result
        if node in visible:
            members.bind(naming.name, ref)
    side.shape.closed.add(naming.name)
    if side.shape.escaping:
        b.site(EdgeKind.REFERENCES, result, naming.at, naming.name)
    return result


def decorate(b: Lowering, decorators: list[Node], target: Ref) -> tuple[Ref, ...]:
    """Apply decorators to the declaration at `target`, whose symbol owns the sites and spans them.

    Returns their terms, which a function is given here.
    """
    if not decorators:
        return ()
    term = b.terms[target]
    symbol = term.symbol if isinstance(term, Function | Variable) else b.current.id
    definition = b.definitions[symbol]
    definition.decorators += tuple(b.header(each).removeprefix("@") for each in decorators)
    definition.start_line = min(definition.start_line, decorators[0].start_point[0] + 1)
    definition.signature = _without_decorators(definition.signature, definition.decorators)
    refs = []
    with b.inside(definition):
        for node in filter(None, map(first_part, decorators)):
            factory = node.child_by_field_name("function")
            applied = b.lower(node) if factory else callee(b, node)
            b.site(EdgeKind.CALLS, b.add(Call(applied, (target,))), last_name(factory or node))
            refs.append(applied if factory else b.declaration(b.terms[applied]))
    if isinstance(term, Function):
        b.fill(target, replace(term, decorators=tuple(refs)))
    return tuple(refs)


def _without_decorators(signature: str, decorators: tuple[str, ...]) -> str:
    for decorator in decorators:
        signature = signature.replace(f"@{decorator} ", "", 1)
    return signature
