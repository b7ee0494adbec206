"""Declarations of variables and constants, and assignments.

A variable keeps the type that it was declared with. What is assigned later matters to calls of it, and
to frameworks.
"""

from collections.abc import Sequence

from tree_sitter import Node

from codegraph.plugin import NOTED, NOTHING, EdgeKind, Ref, SymbolKind, parts
from codegraph.plugin.terms import Call, Literal, Operation, Project, Variable
from codegraph_go.frontend import mutations
from codegraph_go.frontend.expressions import ELEMENT_FIELDS, element, may_hold_functions, selection
from codegraph_go.frontend.functions import named_literal
from codegraph_go.frontend.lowering import Lowering, handles
from codegraph_go.frontend.syntax import commented, names_in, unwrapped
from codegraph_go.names import is_exported


@handles("const_declaration", "var_declaration", "var_spec_list")
def _declaration(b: Lowering, node: Node) -> None:
    """Lower a group. A constant with no value repeats the type and value of the one above."""
    shared = b.comments
    above: list[Variable] = []
    for spec, comments in commented(node):
        b.comments = comments or shared
        if spec.type not in ("const_spec", "var_spec"):
            b.lower(spec)
        elif b.scope is b.module_scope:
            above = _package_level(b, spec, above)
        else:
            above = _local(b, spec, above)


def _package_level(b: Lowering, spec: Node, above: list[Variable]) -> list[Variable]:
    names, nodes = names_in(spec), parts(spec.child_by_field_name("value"))
    type_node = spec.child_by_field_name("type")
    keyword, kind = (
        ("const", SymbolKind.CONSTANT) if spec.type == "const_spec" else ("var", SymbolKind.VARIABLE)
    )
    if len(names) == len(nodes) == 1 and nodes[0].type == "func_literal" and b.text(names[0]) != "_":
        definition, function = named_literal(b, nodes[0], spec, names[0])
        definition.signature = f"var {definition.signature}"
        with b.inside(definition):
            b.introduce(definition.name, b.add(Variable(definition.id, b.lower(type_node), function)))
        return []
    signature = f"{keyword} {b.header(spec)}"
    owners = [b.module if b.text(name) == "_" else b.symbol(kind, spec, name, signature) for name in names]
    first = next((owner for owner in owners if owner is not b.module), b.module)
    with b.inside(first):
        type = b.lower(type_node)
    values = []
    for position, node in enumerate(nodes):
        with b.inside(owners[position] if len(nodes) == len(owners) else first):
            values.append(b.lower(node))
            b.converts(values[-1], type, node)
    variables = _typed_values(b, len(names), type, nodes, values, above)
    for owner, variable in zip(owners, variables, strict=False):
        if owner is not b.module:
            term = b.add(Variable(owner.id, variable.type, variable.value))
            b.introduce(owner.name, term)
            if type:
                b.store(term, variable.value)
        else:
            # `var _ Store = Memory{}` asserts that one implements the other.
            b.store(type, variable.value)
    return variables


def _local(b: Lowering, spec: Node, above: list[Variable]) -> list[Variable]:
    names, nodes = names_in(spec), parts(spec.child_by_field_name("value"))
    type_node = spec.child_by_field_name("type")
    type = b.lower(type_node)
    if type_node and type_node.type in ELEMENT_FIELDS and may_hold_functions(b, type_node):
        type = b.holding(type)
    variables = _typed_values(b, len(names), type, nodes, _lower_values(b, spec, names, nodes), above)
    for name, variable in zip(names, variables, strict=False):
        local = b.variable(b.text(name), variable.value, variable.type)
        if type_node and not nodes:
            mutations.start_at_zero(b, b.text(name), local, type_node)
        b.store(type, variable.value)
        b.converts(variable.value, type, name)
    return variables


def _typed_values(
    b: Lowering, count: int, type: Ref, nodes: list[Node], values: list[Ref], above: list[Variable]
) -> list[Variable]:
    if not nodes:
        return [Variable("", type)] * count if type else above
    return [Variable("", type, value) for value in _spread(b, count, nodes, values)]


@handles("short_var_declaration", "assignment_statement", "receive_statement")
def assignment(b: Lowering, node: Node) -> None:
    """Lower `=`, `:=` and `+=`, also where they head a `select` case."""
    targets, right = parts(node.child_by_field_name("left")), node.child_by_field_name("right")
    nodes = parts(right) if right is None or right.type == "expression_list" else [right]
    values = _lower_values(b, node, targets, nodes)
    operator = node.child_by_field_name("operator")
    if operator and operator.type == "+=" and targets and values and b.local(name := b.text(targets[0])):
        values = [b.concat("string", (b.name(name), values[0]), node)]
    bind(b, node, targets, _spread(b, len(targets), nodes, values))
    if node.type == "short_var_declaration" and len(targets) == len(nodes) == 1:
        mutations.note_start(b, b.text(targets[0]), nodes[0])


def bind(b: Lowering, node: Node, targets: list[Node], values: Sequence[Ref]) -> None:
    """Give each target its value. With `:=`, a name that is new in this scope is declared."""
    declares = node.type == "short_var_declaration" or any(child.type == ":=" for child in node.children)
    for target, value in zip(targets, values, strict=False):
        if declares and (name := b.text(target)) not in b.scope.bindings:
            if b.scope is not b.module_scope:
                b.variable(name, value)
        else:
            _assign(b, target, value)


def _lower_values(b: Lowering, node: Node, targets: list[Node], nodes: list[Node]) -> list[Ref]:
    if len(targets) == len(nodes) == 1 and nodes[0].type == "func_literal":
        name = b.text(targets[0])
        local = node.type != "assignment_statement" or b.local(name)
        if local and name != "_":
            return [named_literal(b, nodes[0], node, targets[0])[1]]
    return [b.lower(value) for value in nodes]


def _spread(b: Lowering, count: int, nodes: list[Node], values: list[Ref]) -> list[Ref]:
    """One value for each of `count` targets, from a call with several results or a `value, ok` form."""
    if len(nodes) != 1 or count < 2:
        return values
    if unwrapped(nodes[0]).type in ("call_expression", "type_conversion_expression"):
        return [b.add(Project(values[0], Operation.ITEM, str(position))) for position in range(count)]
    return [values[0], b.add(Literal("bool"))]


def _assign(b: Lowering, target: Node, value: Ref) -> None:
    target = unwrapped(target)
    if target.type == "identifier":
        name = b.text(target)
        if local := b.local(name):
            b.assign_to(name, local, value)
        elif name != "_":
            b.store(b.site(EdgeKind.WRITES, b.name(name), target), value)
    elif target.type == "selector_expression":
        field, at = selection(b, target)
        b.store(b.site(EdgeKind.WRITES, field, at), value)
        if is_exported(b.text(at)) and type(b.terms[value]) is not Literal:
            # Frameworks see `server.Handler = mux` as a call of the field.
            b.site(NOTED, b.add(Call(field, (value,))), at)
    else:
        b.store(b.lower(target), value)


@handles("inc_statement", "dec_statement")
def _step(b: Lowering, node: Node) -> None:
    for target in parts(node):
        _assign(b, target, NOTHING)


@handles("send_statement")
def _send(b: Lowering, node: Node) -> None:
    b.store(element(b, b.field(node, "channel")), b.field(node, "value"))
