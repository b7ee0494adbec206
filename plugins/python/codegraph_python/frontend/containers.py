"""Tuples, lists, sets, dictionaries and comprehensions. A dictionary's items are its values."""

from tree_sitter import Node

from codegraph.plugin import NOTED, Ref, ScopeKind, parts
from codegraph.plugin.terms import Collection, Operation, Tuple
from codegraph_python.frontend.lowering import Lowering, field, handles, kind
from codegraph_python.frontend.special_methods import iterate
from codegraph_python.frontend.strings import constant
from codegraph_python.frontend.targets import assign, iterated

_PAIR = kind("pair")
_TYPES = {kind(name): name for name in ("tuple", "list", "set")} | {kind("expression_list"): "tuple"}


@handles("tuple", "expression_list", "list", "set")
def _sequence(b: Lowering, node: Node) -> Ref:
    items, type = parts(node), _TYPES[node.kind_id]
    values = tuple(map(b.lower, items))
    if not any(map(b.is_spread, items)):
        return b.add(Tuple(values) if type == "tuple" else Collection(type, values))
    pairs = [(value, b.is_spread(item)) for value, item in zip(values, items, strict=True)]
    each = tuple([iterate(b, value, node) if is_spread else value for value, is_spread in pairs])
    runs = [value if is_spread else b.add(Collection(type, (value,))) for value, is_spread in pairs]
    return b.behind(b.add(Collection(type, each)), b.union(*runs))


@handles("dictionary")
def _dictionary(b: Lowering, node: Node) -> Ref:
    keys, values = [], []
    for entry in parts(node):
        is_pair = entry.kind_id == _PAIR
        key = field(entry, "key") if is_pair else entry.named_children[0]
        first = b.lower(key)
        keys.append(constant(b, key) or "")
        values.append(b.lower(field(entry, "value")) if is_pair else b.part(first, Operation.INDEX))
    if not any(keys):
        return b.add(Collection("dict", tuple(values)))
    return b.site(NOTED, b.add(Collection("dict", tuple(values), keys=tuple(keys))), node, "")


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
                b.condition(parts(clause)[0])
        results = tuple([b.lower(part) for part in (parts(body) if body.kind_id == _PAIR else [body])])
    b.join(before)
    if node.type == "generator_expression":
        return b.typing("Generator", *results)
    if body.kind_id == _PAIR:
        return b.instance("dict", *results)
    return b.add(Collection(node.type.removesuffix("_comprehension"), results))
