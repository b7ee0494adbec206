"""Functions in all their forms: declarations, methods, lambdas, signatures and function types."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, Definition, EdgeKind, Ref, SymbolKind, Trait, part, parts
from codegraph.plugin.terms import Function, Operation, Parameter, Passing, TypeParameter, Variable
from codegraph_javascript.frontend import jsdoc
from codegraph_javascript.frontend.comments import documentation
from codegraph_javascript.frontend.lowering import Frame, Lowering, Naming, Shape, Side, handles
from codegraph_javascript.frontend.nodes import FUNCTIONS, field, first_part
from codegraph_javascript.frontend.patterns import declare_locals
from codegraph_javascript.names import THIS, type_name

_HOOK = re.compile(r"use[A-Z0-9]")
_IMPLICIT = re.compile(r"\[Symbol\.|(toString|valueOf|toJSON|then)$")
_MODIFIER_TRAITS = {
    "async": Trait.ASYNC,
    "*": Trait.GENERATOR,
    "get": Trait.PROPERTY,
    "static get": Trait.PROPERTY,
    "set": Trait.PROPERTY,
    "abstract": Trait.ABSTRACT,
    "override_modifier": Trait.OVERRIDE,
}


@handles(*FUNCTIONS)
def _function_expression(b: Lowering, node: Node, expected: Ref) -> Ref:
    """A function is a symbol if a declaration names it, or if it names itself."""
    naming = b.namings.pop(node.id, None)
    at = node.child_by_field_name("name")
    passed_on = naming is None and at is not None and b.text(at) != b.current.name
    if passed_on and at:
        naming = b.naming(node, at)
    if naming is None:
        ref = lower_function(b, node, expected=expected)
        b.closure(ref, node, node.child_by_field_name("body"))
        return ref
    definition, ref = define_function(b, node, naming), b.reserve()
    shape = Shape(definition, definition.id, public=True, symbol=definition.id, function=ref)
    b.side_of_value[ref] = Side(shape, static=True)
    lower_function(b, node, naming, definition, ref=ref, own=shape, expected=expected)
    if passed_on or (naming.side and naming.side.shape.escaping):
        b.site(EdgeKind.REFERENCES, ref, naming.at, naming.name)
    return ref


def define_function(b: Lowering, node: Node, naming: Naming, spans: Sequence[Node] = ()) -> Definition:
    """The symbol of a function. It covers all `spans`, which are its overloads or its two accessors."""
    traits: list[str] = [
        _MODIFIER_TRAITS[kind] for child in node.children if (kind := child.type) in _MODIFIER_TRAITS
    ]
    is_method = naming.side is not None and naming.side is not b.exports_side
    if _HOOK.match(naming.name) and not is_method:
        traits.append(Trait.HOOK)
    if is_method and _IMPLICIT.match(naming.name):
        traits.append(Trait.IMPLICIT)
    signature = b.header(naming.span, node.child_by_field_name("body")).removesuffix("=>").rstrip(" ;")
    definition = b.symbol(naming, SymbolKind.METHOD if is_method else SymbolKind.FUNCTION, signature, traits)
    if len(spans) > 1:
        definition.start_line, definition.end_line = spans[0].start_point[0] + 1, spans[-1].end_point[0] + 1
        definition.doc = definition.doc or documentation(b.source, spans[0].start_byte)
    return definition


def lower_function(
    b: Lowering,
    node: Node,
    naming: Naming | None = None,
    definition: Definition | None = None,
    *,
    ref: Ref = NOTHING,
    own: Shape | None = None,
    expected: Ref = NOTHING,
    overload: bool = False,
) -> Ref:
    """The `Function` term, at `ref` if that is reserved. `own` holds the properties of the function."""
    ref = ref or b.reserve()
    body = node.child_by_field_name("body")
    modifiers = {child.type for child in node.children}
    frame, jsx_before = _frame(b, node, naming, own, expected), b.jsx_count
    with b.inside(definition or b.current), b.function_body(frame):
        if node.type in FUNCTIONS and (at := node.child_by_field_name("name")):
            b.declare(b.text(at), ref, named=definition is not None)
        tags = jsdoc.signature(b, naming.span if naming else node)
        generics = type_parameters(b, node) or tags.type_parameters
        expected = expected or tags.type
        frame.this = tags.this or frame.this
        has_slots = definition is not None and body is not None
        parameters = _parameters(b, node, ref, tags, expected, has_slots)
        written = node.child_by_field_name("return_type")
        declared, guard = (
            (b.lower_type(written), _guard(b, written)) if written else (tags.result, tags.guard)
        )
        frame.expected = declared or b.project(expected, Operation.RESULT)
        if "async" in modifiers:
            frame.expected = b.project(frame.expected, "await")
        if body is not None and body.type == "statement_block":
            b.lower(body)
        elif body is not None:
            frame.returns.append(b.lower(body, frame.expected))
    if definition and b.jsx_count > jsx_before and _may_be_component(definition):
        definition.traits += (Trait.COMPONENT,)
    function = Function(
        definition.id if definition else "",
        parameters,
        b.first(declared, _inferred_result(b, frame, modifiers)) if body else declared or UNKNOWN,
        generics,
        static=bool(naming and naming.side and naming.side.static),
        abstract=body is None and (definition is None or Trait.ABSTRACT in definition.traits),
        overload=overload,
        getter=definition is not None and Trait.PROPERTY in definition.traits,
        private=bool(naming and naming.private),
        guard=guard,
        returned=b.union(*frame.returns) if declared or "async" in modifiers else NOTHING,
    )
    return b.fill(ref, function)


def type_parameters(b: Lowering, node: Node) -> tuple[Ref, ...]:
    """Declare the type parameters of a declaration in the current scope."""
    nodes = [each for each in parts(node.child_by_field_name("type_parameters")) if each.type != "ERROR"]
    refs = tuple(b.reserve() for _ in nodes)
    for each, ref in zip(nodes, refs, strict=True):
        b.declare(type_name(b.text(field(each, "name"))), ref)
    for each, ref in zip(nodes, refs, strict=True):
        bound, default = (b.lower_type(each.child_by_field_name(name)) for name in ("constraint", "value"))
        b.fill(ref, TypeParameter(b.text(field(each, "name")), bound, default))
    return refs


def _frame(b: Lowering, node: Node, naming: Naming | None, own: Shape | None, expected: Ref) -> Frame:
    if node.type == "arrow_function" or node.child_by_field_name("body") is None:
        return Frame(b.frame.this, b.frame.side)
    side = Side(own) if own and _is_constructor(b, own.parent.name, node) else naming and naming.side
    if side:
        return Frame(b.receiver(side), side)
    return Frame(b.receivers.get(node.id) or b.property_of(expected, THIS) or UNKNOWN)


def _is_constructor(b: Lowering, name: str, node: Node) -> bool:
    if b.source.find(b"this", node.start_byte, node.end_byte) < 0:
        return False
    return name.lstrip("_$")[:1].isupper() or f"{name}.prototype".encode() in b.source


def _may_be_component(definition: Definition) -> bool:
    named_so = definition.name[:1].isupper() or definition.name == "default"
    return named_so and not {Trait.TEST, Trait.COMPONENT}.intersection(definition.traits)


def _parameters(
    b: Lowering, node: Node, ref: Ref, tags: jsdoc.Signature, expected: Ref, slots: bool
) -> tuple[Ref, ...]:
    single = node.child_by_field_name("parameter")
    refs: list[Ref] = []
    for each in [single] if single else parts(node.child_by_field_name("parameters")):
        pattern = each.child_by_field_name("pattern") or each.child_by_field_name("left") or each
        initial = each.child_by_field_name("value") or each.child_by_field_name("right")
        annotated = each.child_by_field_name("type")
        if pattern.type == "this":
            b.frame.this = b.lower_type(annotated) or UNKNOWN
            _note_receiver(b, node, ref)
            continue
        position = str(len(refs))
        rest = pattern.type == "rest_pattern"
        target = (first_part(pattern) if rest else None) or pattern
        name = b.text(target) if target.type == "identifier" else position
        declared = b.lower_type(annotated) or tags.parameter(name, len(refs))
        default = b.lower(initial, declared)
        wanted = b.project(declared, "iterate") if rest else declared
        wanted = wanted or (NOTHING if annotated else b.project(expected, Operation.PARAMETER, position))
        if not wanted and slots and target.type == "object_pattern":
            wanted = _named_arguments(b, target)
        decorators = [b.lower(first_part(one)) for one in each.children_by_field_name("decorator")]
        parameter = b.declaration(
            Parameter(
                name,
                b.slot(name) if slots and not b.is_stub else "",
                wanted or (default if initial and initial.type == "new_expression" else NOTHING),
                default,
                # JavaScript passes `undefined` for whatever a call leaves out.
                bool(initial) or each.type == "optional_parameter" or not b.is_typescript,
                Passing.REST if rest else Passing.POSITIONAL,
                tuple(decorators),
            )
        )
        refs.append(parameter)
        # To frameworks, the parameter of a `forEach` callback is a loop's variable.
        element = b.elements.pop(node.id, NOTHING)
        local = b.add(Variable("", parameter, element)) if element else parameter
        declare_locals(b, target, declared or b.builtin_value("Array", parameter) if rest else local)
        if declared and target.type == "identifier":
            b.declared_types[b.scope, name] = declared
    return tuple(refs)


def _named_arguments(b: Lowering, pattern: Node) -> Ref:
    """The type of an untyped `{a, b}` parameter: anything, with a slot for each name."""
    shape = Shape(b.current, b.current.id, interface=True)
    for entry in parts(pattern):
        name = b.key(entry.child_by_field_name("key") or entry.child_by_field_name("left") or entry)
        b.open(shape).bind(name, b.add(Parameter(name, b.slot(f"{{{name}}}"))))
    return b.union(b.object_of(shape), UNKNOWN)


def _note_receiver(b: Lowering, node: Node, function: Ref) -> None:
    if node.type == "function_type":
        shape = Shape(b.current, b.current.id, function=function)
        b.open(shape).bind(THIS, b.declaration(Variable("", b.frame.this, static=True)))


def _guard(b: Lowering, result: Node) -> Ref:
    predicate = result if result.type == "type_predicate" else part(result, "type_predicate")
    return b.lower_type(field(predicate, "type")) if predicate else NOTHING


def _inferred_result(b: Lowering, frame: Frame, modifiers: set[str]) -> Ref:
    if "*" in modifiers:
        generator = "AsyncGenerator" if "async" in modifiers else "Generator"
        return b.builtin_value(generator, b.union(*frame.yields) or UNKNOWN)
    returned = b.union(*frame.returns) or b.builtin_value("undefined")
    return b.builtin_value("Promise", b.project(returned, "await")) if "async" in modifiers else returned
