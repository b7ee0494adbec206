"""The places that a value is assigned to: names, attributes, elements, and patterns of them.

A name in a module or class body, and an attribute of a method's receiver, is a symbol.
"""

from tree_sitter import Node

from codegraph.plugin import (
    NOTHING,
    Definition,
    EdgeKind,
    OpenScope,
    Ref,
    ScopeKind,
    SymbolKind,
    Trait,
    parts,
)
from codegraph.plugin.terms import (
    Call,
    Collection,
    Function,
    Instance,
    Literal,
    Member,
    Operation,
    Super,
    Type,
    Variable,
)
from codegraph_python.frontend.expressions import subscript
from codegraph_python.frontend.lowering import (
    ATTRIBUTE,
    IDENTIFIER,
    Assigned,
    Lowering,
    field,
    is_special,
)
from codegraph_python.frontend.special_methods import ITERATION, iterate
from codegraph_python.frontend.strings import variable_doc

_WRITES = EdgeKind.WRITES.value
_READ_BY_PYTEST = ("pytestmark", "pytest_plugins", "collect_ignore", "collect_ignore_glob")
_SEQUENCES = ("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list")
_STARRED = ("list_splat_pattern", "list_splat")


def assign(b: Lowering, target: Node, value: Ref, statement: Node, type: Ref = NOTHING) -> None:
    """Assign `value` to a target, whose annotation is `type`. With no value, only declare it."""
    if target.kind_id == IDENTIFIER:
        assign_name(b, target, value, statement, type)
    elif target.kind_id == ATTRIBUTE:
        _assign_attribute(b, target, value, statement, type)
    elif target.type in _SEQUENCES and (target.named_child_count > 1 or not _is_parenthesised(target)):
        b.implicit_call(value, target, *ITERATION)
        _unpack(b, parts(target), value, statement)
    elif target.type in (*_SEQUENCES, "as_pattern_target", "parenthesized_expression") and parts(target):
        assign(b, parts(target)[0], value, statement, type)
    else:
        b.store(place_of(b, target, "__setitem__"), value)


def place_of(b: Lowering, target: Node, method: str) -> Ref:
    """Lower an element that is assigned or deleted by `method`, and so not read."""
    return subscript(b, target, method) if target.type == "subscript" else b.lower(target)


def iterated(b: Lowering, loop: Node) -> Ref:
    """The value that a `for` statement or clause assigns."""
    iterable = field(loop, "right")
    return iterate(b, b.lower(iterable), iterable, is_async=loop.children[0].type == "async")


def _is_parenthesised(target: Node) -> bool:
    return target.type == "tuple_pattern" and all(child.type != "," for child in target.children)


def _unpack(b: Lowering, targets: list[Node], value: Ref, statement: Node) -> None:
    after_star = False
    for position, target in enumerate(targets):
        if target.type in _STARRED:
            after_star = True
            rest = b.add(Collection("list", (b.part(value, "iterate"),)))
            assign(b, target.named_children[-1], rest, statement)
        else:
            item = b.part(value, "iterate") if after_star else b.part(value, Operation.ITEM, str(position))
            assign(b, target, item, statement)


def assign_name(
    b: Lowering, at: Node, value: Ref, statement: Node, type: Ref = NOTHING, scope: OpenScope | None = None
) -> None:
    """Assign to a name, in `scope` if that is not the current one."""
    name, body = b.text(at), b.body
    scope = scope or b.scope
    if scope is body.scope:
        scope = body.outer.get(name, scope)
    if not scope.local:
        _assign_variable(b, scope, name, at, value, statement, type)
        return
    if type:
        body.declared[name] = type
        # A function type says nothing about which function runs.
        is_function = isinstance(b.terms[type], Function)
        value = b.possibly(type, value) if is_function else b.behind(b.first(type, value), value)
    elif scope is body.scope and name in body.declared:
        value = _within(b, body.declared[name], value)
    b.declare(name, value, scope=scope)


def _within(b: Lowering, declared: Ref, value: Ref) -> Ref:
    """What an annotated place holds after an assignment: the value, unless the annotation says more."""
    if isinstance(b.terms[declared], Function):
        return b.first(value, declared)
    return b.behind(declared if isinstance(b.terms[value], Collection) else b.first(value, declared), value)


def _assign_variable(
    b: Lowering, scope: OpenScope, name: str, at: Node, value: Ref, statement: Node, type: Ref
) -> None:
    definition = b.variables.get((scope, name))
    if definition is None and _keeps_meaning(b, scope, name, value):
        return
    owner = b.body.owner if scope.kind is ScopeKind.MEMBERS else None
    is_new = definition is None or name not in scope.bindings
    definition = definition or _define(b, scope, at, statement)
    if owner and definition.kind is SymbolKind.CONSTANT and value and not name.startswith("_"):
        type = b.add(Instance(owner.term))
    variable = b.add(Variable(definition.id, type, value, static=owner is not None))
    if owner and owner.base_names and not isinstance(b.terms[value], Literal):
        # The code of a base finds this value where it reads its own attribute.
        b.store(b.add(Member(b.add(Super(owner.term)), name)), value)
    if type:
        b.store(variable, value)
    if not is_new or scope is not b.scope:
        b.site(_WRITES, variable, at, name)
    if type or is_new or not _is_annotated(b, scope, name):
        b.declare(name, variable, scope=scope)
    else:
        b.store(b.name(name), value)


def initialised(b: Lowering, target: Node, statement: Node) -> Definition:
    """The symbol that owns the right-hand side of a top-level assignment: its variable, if it has one.

    A class keeps what its fields use, since a metaclass may read a field that no code names.
    """
    if target.kind_id != IDENTIFIER:
        return b.current
    name = b.text(target)
    if name in b.scope.bindings:
        return b.variables.get((b.scope, name), b.current)
    return b.variables.get((b.scope, name)) or _define(b, b.scope, target, statement)


def _define(b: Lowering, scope: OpenScope, at: Node, statement: Node) -> Definition:
    name, owner = b.text(at), b.body.owner if scope.kind is ScopeKind.MEMBERS else None
    kind = SymbolKind.FIELD if owner else SymbolKind.VARIABLE
    if (name.isupper() and not owner) or (owner and owner.definition.kind is SymbolKind.ENUM):
        kind = SymbolKind.CONSTANT
    definition = b.variables[scope, name] = b.define(
        name,
        kind,
        statement,
        at,
        parent=owner.definition if owner else b.module,
        signature=b.signature(statement),
        doc=variable_doc(b, statement),
        traits=[Trait.IMPLICIT] if is_special(name) or name in _READ_BY_PYTEST else (),
    )
    return definition


def _is_annotated(b: Lowering, scope: OpenScope, name: str) -> bool:
    first = b.terms[scope.bindings[name].terms[0]]
    return isinstance(first, Variable) and bool(first.type)


def _keeps_meaning(b: Lowering, scope: OpenScope, name: str, value: Ref) -> bool:
    """Whether `f = wrap(f)` decorates a definition, or `x = None` stands in for a failed import."""
    binding = scope.bindings.get(name)
    if binding is None or not binding.terms:
        return False
    earlier, term = binding.terms[-1], b.terms[value]
    if isinstance(term, Call) and isinstance(b.terms[earlier], Function | Type):
        return earlier in term.arguments
    return value in (NOTHING, b.literal("NoneType"))


def _assign_attribute(b: Lowering, target: Node, value: Ref, statement: Node, type: Ref) -> None:
    children = target.named_children
    holder, at = children[0], children[-1]
    base, name, body = b.lower(holder), b.text(at), b.body
    place = b.add(Member(base, name))
    if body.owner and body.receiver and holder.kind_id == IDENTIFIER and b.text(holder) == body.receiver:
        assigned = body.owner.assigned.setdefault(name, Assigned(statement, at))
        assigned.type = assigned.type or type
        assigned.values.append(value)
    if not value:
        return
    b.site(_WRITES, place, at, name)
    b.store(place, value)
    # Other values rarely say more than the attribute's own type, and each narrowing slows every branch.
    if not type and isinstance(b.terms[value], Call):
        b.narrow_member(base, name, b.first(value, place))
    elif b.member(base, name) != place:
        b.narrow_member(base, name, place)
