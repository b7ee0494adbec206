"""Types, lowered to the values that they describe. A reference or pointer is what it points to."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, Ref, child, part, parts
from codegraph.plugin import terms as t
from codegraph_rust.frontend.lowering import Lowering, handles
from codegraph_rust.names import type_name

PATHS = ("type_identifier", "scoped_type_identifier", "generic_type")
_WRAPPERS = ("reference_type", "pointer_type", "higher_ranked_trait_bound", "type_binding", "parameter")
_COMMON_TRAITS = ("Clone", "Copy", "Debug", "Default", "Eq", "PartialEq", "Send", "Sized", "Sync", "Unpin")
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


def main_bound(b: Lowering, node: Node, name: str) -> Node | None:
    """The trait that says most about an item's type parameter: the first that most types lack, if any."""
    bounds = [
        bound
        for clause in parts(child(node, "type_parameters")) + parts(part(node, "where_clause"))
        if b.text(child(clause, "name", "left") or clause) == name
        for bound in parts(child(clause, "bounds"))
        if bound.type not in _IGNORED
    ]
    bounds.sort(key=lambda bound: b.text(bound).rpartition("::")[2] in _COMMON_TRAITS)
    return bounds[0] if bounds and bounds[0].type in PATHS else None


@handles("function_type")
def _function(b: Lowering, node: Node) -> Ref:
    parameters = [b.add(t.Parameter("", type=type)) for type in b.lower_parts(child(node, "parameters"))]
    return b.add(t.Function("", tuple(parameters), b.field(node, "return_type"), abstract=True))


handles(*PATHS)(Lowering.named_type)
handles(*_WRAPPERS)(lambda b, node: b.field(node, "type"))
handles(*_IGNORED)(lambda b, node: None)
handles("dynamic_type", "abstract_type")(lambda b, node: b.field(node, "trait"))
handles("trait_bounds", "bounded_type")(lambda b, node: b.union(*b.lower_parts(node)))
handles("tuple_type", "tuple_expression")(lambda b, node: b.add(t.Tuple(b.lower_parts(node))))
handles("primitive_type")(lambda b, node: b.instance(type_name(b.text(node))))
handles("array_type")(lambda b, node: b.instance(type_name("slice"), *b.lower_parts(node)))
