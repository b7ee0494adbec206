"""Annotations, lowered to the values that they describe. Each type that they name is a reference."""

from collections.abc import Callable

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, ScopeKind, parts
from codegraph.plugin.terms import (
    ClassOf,
    Function,
    Instance,
    Name,
    Parameter,
    Passing,
    Self,
    Tuple,
    TypeParameter,
    Variable,
)
from codegraph_python.frontend.lowering import IDENTIFIER, Lowering

QUALIFIERS = frozenset({"ClassVar", "Final", "InitVar", "NotRequired", "ReadOnly", "Required"})
_GUARDS = ("TypeGuard", "TypeIs")


def annotation(b: Lowering, node: Node) -> Ref:
    """The values that an annotation describes; `NOTHING` if it leaves them to be inferred."""
    handler = _HANDLERS.get(node.type)
    return handler(b, node) if handler else b.lower(node)


def annotated(b: Lowering, node: Node) -> tuple[Ref, tuple[Ref, ...]]:
    """An annotation, and the metadata of the `Annotated` types in it."""
    b.metadata = []
    return annotation(b, node), tuple(b.metadata)


def guarded(b: Lowering, node: Node) -> Ref:
    """The type that a function with this result annotation tests for, if it is a guard."""
    generic = subscripted(node)
    return annotation(b, generic[1][0]) if generic and b.last_name(generic[0]) in _GUARDS else NOTHING


def subscripted(node: Node) -> tuple[Node, list[Node]] | None:
    """The head and arguments of `head[arguments]`, which the grammar has two forms for."""
    node = unwrapped(node)
    if node.type == "subscript":
        head, *arguments = parts(node)
        return head, arguments
    if node.type == "generic_type":
        children = node.named_children
        return children[0], [unwrapped(argument) for argument in parts(children[-1])]
    return None


def unwrapped(node: Node) -> Node:
    """The expression inside a `type` node."""
    return node.named_children[0] if node.type == "type" else node


def type_parameters(b: Lowering, node: Node | None) -> dict[str, Ref]:
    """Declare the variables of a `[T, U: Bound]` list in the current scope."""
    variables: dict[str, Ref] = {}
    for item in map(unwrapped, parts(node)):
        at, *limits = parts(item) if item.type == "constrained_type" else [item]
        name = b.text(at).lstrip("*")
        variables[name] = b.reserve()
        b.declare(name, variables[name])
        b.fill(variables[name], TypeParameter(name, b.union(*[annotation(b, limit) for limit in limits])))
    return variables


def _named(b: Lowering, node: Node) -> Ref:
    named, name = _class(b, node), b.last_name(node)
    if b.self_type_name and b.text(node).rpartition(".")[2] == b.self_type_name and b.body.owner:
        return b.add(Self(b.body.owner.term))
    if name not in _BARE_FORMS:
        return b.add(Instance(named))
    return _special(b, node, named, _BARE_FORMS[name](b))


def _special(b: Lowering, node: Node, named: Ref, meaning: Ref) -> Ref:
    """What a name that is spelled like a special form means, given the form's own `meaning`.

    One from another module may be a re-export or a class of the same name. The `typing` stub gives
    the forms no value, so only such a class is preferred.
    """
    return meaning if b.is_standard(node) else b.first(b.add(Instance(named)), meaning)


def _class(b: Lowering, node: Node) -> Ref:
    """What a name in an annotation means. A method or field does not hide the type of the same name."""
    scope = b.scope
    if scope.kind is ScopeKind.MEMBERS and node.kind_id == IDENTIFIER and scope.parent:
        name = b.text(node)
        if name[:1].isupper() and scope.parent is b.module_scope and not b.scope_of(name):
            # It may be a class that this body declares further down.
            return b.site(EdgeKind.REFERENCES.value, b.add(Name(scope.ref, name)), node, name)
        binding = scope.bindings.get(name)
        term = b.terms[binding.terms[-1]] if binding and binding.terms else None
        if isinstance(term, Function) or (isinstance(term, Variable) and term.type):
            b.scope = scope.parent
    value = b.lower(node)
    b.scope = scope
    return value


def _generic(b: Lowering, node: Node) -> Ref:
    head, arguments = subscripted(node) or (node, [])
    generic = _class(b, head)
    if special := SPECIAL_FORMS.get(b.last_name(head)):
        return _special(b, head, generic, special(b, arguments))
    return b.add(Instance(generic, _each(b, arguments)))


def _each(b: Lowering, nodes: list[Node]) -> tuple[Ref, ...]:
    return tuple([annotation(b, node) or UNKNOWN for node in nodes])


def _any_of(b: Lowering, nodes: list[Node]) -> Ref:
    return b.union(*_each(b, nodes))


def _first_of(b: Lowering, nodes: list[Node]) -> Ref:
    described = annotation(b, nodes[0])
    b.metadata += [b.lower(node) for node in nodes[1:]]
    return described


def _tuple(b: Lowering, nodes: list[Node]) -> Ref:
    if nodes[-1].type == "ellipsis":
        return b.instance("tuple", *_each(b, nodes[:1]))
    return b.add(Tuple(_each(b, nodes)))


def _callable(b: Lowering, nodes: list[Node]) -> Ref:
    listed = _each(b, parts(nodes[0])) if nodes[0].type == "list" else None
    if listed is None and len(nodes) > 1:
        annotation(b, nodes[0])
    return _function_type(b, listed, annotation(b, nodes[-1]))


def _function_type(b: Lowering, types: tuple[Ref, ...] | None, result: Ref) -> Ref:
    if types is None:
        parameters = [Parameter("", passing=Passing.REST), Parameter("", passing=Passing.KEYWORD_REST)]
    else:
        parameters = [Parameter("", type=type) for type in types]
    return b.add(Function("", tuple(map(b.add, parameters)), result, abstract=True))


def _guard(b: Lowering, nodes: list[Node]) -> Ref:
    return b.literal("bool")


def _quoted(b: Lowering, node: Node) -> Ref:
    children = node.named_children
    quoted = len(children) == 3 and b.expression_at(children[1].start_byte, children[1].end_byte, node)
    return annotation(b, quoted) if quoted else UNKNOWN


def _alternatives(b: Lowering, node: Node) -> Ref:
    return b.union(*[annotation(b, part) for part in parts(node)])


_BARE_FORMS: dict[str, Callable[[Lowering], Ref]] = {
    **dict.fromkeys(QUALIFIERS, lambda b: NOTHING),
    **dict.fromkeys(("Any", "type"), lambda b: UNKNOWN),
    "Callable": lambda b: _function_type(b, None, UNKNOWN),
    "Self": lambda b: b.add(Self(b.body.owner.term)) if b.body.owner else UNKNOWN,
}

SPECIAL_FORMS: dict[str, Callable[[Lowering, list[Node]], Ref]] = {
    **dict.fromkeys((*QUALIFIERS, "Annotated", "Unpack"), _first_of),
    **dict.fromkeys(_GUARDS, _guard),
    **dict.fromkeys(("tuple", "Tuple"), _tuple),
    **dict.fromkeys(("type", "Type"), lambda b, nodes: b.add(ClassOf(_any_of(b, nodes)))),
    "Union": _any_of,
    "Optional": lambda b, nodes: b.union(_any_of(b, nodes), b.literal("NoneType")),
    "Literal": lambda b, nodes: b.union(*[b.lower(node) for node in nodes]),
    "Callable": _callable,
}

_HANDLERS: dict[str, Callable[[Lowering, Node], Ref]] = {
    "type": lambda b, node: annotation(b, node.named_children[0]),
    "identifier": _named,
    "attribute": _named,
    "subscript": _generic,
    "generic_type": _generic,
    "string": _quoted,
    "list_splat": lambda b, node: annotation(b, node.named_children[-1]),
    **dict.fromkeys(
        ("binary_operator", "union_type", "constrained_type", "parenthesized_expression", "tuple", "list"),
        _alternatives,
    ),
}
