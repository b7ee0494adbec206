"""Types, lowered to the values that they describe. A reference or pointer is what it points to."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, Ref, child, part, parts
from codegraph.plugin import terms as t
from codegraph_rust.lowering import Handlers, Lowering
from codegraph_rust.names import type_name

PATHS = ("type_identifier", "scoped_type_identifier", "generic_type")
_WRAPPERS = ("reference_type", "pointer_type", "higher_ranked_trait_bound", "type_binding", "parameter")
_IGNORED = ("lifetime", "label", "removed_trait_bound", "use_bounds", "attribute_item")


def type_parameters(b: Lowering, node: Node) -> tuple[Ref, ...]:
    """Declare an item's type parameters, all before their bounds, which its `where` clause adds to."""
    written = parts(child(node, "type_parameters"))
    listed = {b.text(at): each for each in written if (at := child(each, "name"))}
    refs = {name: b.reserve() for name in listed if not name.startswith("'")}
    for name, ref in refs.items():
        b.declare(type_name(name), ref)
        if listed[name].type == "const_parameter":
            b.declare(name, ref)
    bounds = {name: b.field(listed[name], "bounds") for name in refs}
    for predicate in parts(part(node, "where_clause")):
        name = b.text(child(predicate, "left") or predicate)
        bounds[name] = b.union(bounds.get(name, NOTHING), b.field(predicate, "bounds"))
    for name, ref in refs.items():
        b.fill(ref, t.TypeParameter(name, bounds[name], b.field(listed[name], "default_type")))
    return tuple(refs.values())


def first_bound(b: Lowering, node: Node, name: str) -> Node | None:
    """The first trait that bounds an item's type parameter."""
    for clause in parts(child(node, "type_parameters")) + parts(part(node, "where_clause")):
        bounds = [each for each in parts(child(clause, "bounds")) if each.type in PATHS]
        if bounds and b.text(child(clause, "name", "left") or clause) == name:
            return bounds[0]
    return None


def _function(b: Lowering, node: Node) -> Ref:
    parameters = [b.add(t.Parameter("", type=type)) for type in b.lower_parts(child(node, "parameters"))]
    return b.add(t.Function("", tuple(parameters), b.field(node, "return_type"), abstract=True))


HANDLERS: Handlers = {
    **dict.fromkeys(PATHS, Lowering.named_type),
    **dict.fromkeys(_WRAPPERS, lambda b, node: b.field(node, "type")),
    **dict.fromkeys(_IGNORED, lambda b, node: None),
    **dict.fromkeys(("dynamic_type", "abstract_type"), lambda b, node: b.field(node, "trait")),
    **dict.fromkeys(("trait_bounds", "bounded_type"), lambda b, node: b.union(*b.lower_parts(node))),
    **dict.fromkeys(("tuple_type", "tuple_expression"), lambda b, node: b.add(t.Tuple(b.lower_parts(node)))),
    "primitive_type": lambda b, node: b.instance(type_name(b.text(node))),
    "array_type": lambda b, node: b.instance(type_name("slice"), *b.lower_parts(node)),
    "function_type": _function,
}
