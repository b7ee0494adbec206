"""What a construction hands to each constructor on the way up through `super`."""

from __future__ import annotations

from collections import defaultdict

from codegraph.frameworks.tracing import Node, Tracer
from codegraph.limits import MAX_TRACED_CALLS
from codegraph.plugin import terms
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Unit
from codegraph.resolve.infer import signatures


def constructor_calls(tracer: Tracer, call: Node) -> list[Node]:
    """A call, then each call of a base's constructor that it leads to, with their parameters bound.

    The last is the call that leaves the repository. If none does, it is the first again, with all bindings.
    """
    found = [call]
    for _ in range(MAX_TRACED_CALLS):
        node = found[-1]
        function = next(iter(tracer.functions(node)), None)
        if function is None or not function.env:
            break
        takers = signatures.match(node.decl.term, function).takers
        given = [(taker, node.part(node.decl.term.arguments[n])) for n, taker in takers.items()]
        # An omitted argument is its default, or else absent. It is not what other callers pass.
        given += [(each, Node(each).part(each.term.default)) for each in signatures.parameters(function.decl)]
        bindings, unit = (*given, *node.given), function.decl.unit
        owner = function.decl.term.symbol.partition("(")[0].rpartition(".")[0]
        above = _super_calls(tracer.program, tracer.frame(unit).unit).get(owner)
        found.append(Node(unit.decl(above[0]) if above else call.decl, bindings, call.depth))
        if not above:
            break
    return found


@query(on_cycle=None)
def _super_calls(program: Program, unit: Unit) -> dict[str, list[terms.Ref]]:
    """For each class by id, its calls of a base's constructor."""
    found = defaultdict(list)
    for ref in terms.refs_of(unit.terms, terms.Call):
        callee = unit.terms[unit.terms[ref].callee]
        if type(callee) is terms.Member and callee.name in unit.rules.constructors:
            callee = unit.terms[callee.base]
        if type(callee) is terms.Super:
            found[getattr(unit.terms[callee.owner], "symbol", "")].append(ref)
    return found
