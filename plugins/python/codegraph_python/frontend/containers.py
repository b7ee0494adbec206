"""Tuples, lists, sets, dictionaries and comprehensions. A dictionary's items are its values."""

from tree_sitter import Node

from codegraph.plugin import Ref, ScopeKind, parts
from codegraph.plugin.terms import Collection, Operation, Tuple
from codegraph_python.frontend.conditions import assume
from codegraph_python.frontend.conventions import read_keys
from codegraph_python.frontend.lowering import Lowering, field, handles, kind
from codegraph_python.frontend.targets import assign, iterated

_SPLAT, _PAIR = kind("list_splat"), kind("pair")


@handles("tuple", "expression_list", "list", "set")
def _sequence(b: Lowering, node: Node) -> Ref:
    items, form = parts(node), node.type
    values = tuple([b.value(item) for item in items])
    type = form if form in ("list", "set") else "tuple"
    spread = [item.kind_id == _SPLAT for item in items]
    if not any(spread):
        return b.add(Tuple(values) if type == "tuple" else Collection(type, values))
    pairs = list(zip(values, spread, strict=True))
    each = tuple([b.part(value, "iterate") if is_spread else value for value, is_spread in pairs])
    runs = [value if is_spread else b.add(Collection(type, (value,))) for value, is_spread in pairs]
    return b.behind(b.add(Collection(type, each)), b.union(*runs))


@handles("dictionary")
def _dictionary(b: Lowering, node: Node) -> Ref:
    keys, values = [], []
    for entry in parts(node):
        children = entry.named_children
        first = b.value(children[0])
        keys.append(children[0])
        values.append(b.value(children[-1]) if entry.kind_id == _PAIR else b.part(first, Operation.INDEX))
    return read_keys(b, b.add(Collection("dict", tuple(values))), keys, values)


@handles("list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression")
def _comprehension(b: Lowering, node: Node) -> Ref:
    body, *clauses = parts(node)
    before = b.fork()
    with b.enter(ScopeKind.BLOCK):
        for clause in clauses:
            b.decision()
            if clause.type == "for_in_clause":
                assign(b, field(clause, "left"), iterated(b, clause), clause)
            else:
                assume(b, parts(clause)[0])
        results = tuple([b.value(part) for part in (parts(body) if body.kind_id == _PAIR else [body])])
    b.join(before)
    if node.type == "generator_expression":
        return b.typing("Generator", *results)
    if body.kind_id == _PAIR:
        return b.instance("dict", *results)
    return b.add(Collection(node.type.removesuffix("_comprehension"), results))
