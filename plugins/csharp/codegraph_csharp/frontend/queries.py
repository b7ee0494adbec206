"""Query expressions, as the calls of `Select`, `Where` and the like that the compiler makes of them.

No call is spelled in the source, so their edges are possible ones.
"""

from tree_sitter import Node

from codegraph.plugin import NOTED, NOTHING, UNKNOWN, EdgeKind, Ref, ScopeKind, child
from codegraph.plugin.terms import Call, Expected, Function, Operation, Parameter, Possibly
from codegraph_csharp.frontend.lowering import Lowering, handles, last, operands
from codegraph_csharp.names import ELEMENT, method_name

_METHODS = {"where_clause": "Where", "order_by_clause": "OrderBy", "let_clause": "Select"}


@handles("query_expression")
def _query(b: Lowering, node: Node) -> Ref:
    source = NOTHING
    with b.enter(ScopeKind.BLOCK):
        for clause in operands(node):
            at, declared = child(clause, "name"), b.lower_type(child(clause, "type"))
            given = [each for each in operands(clause) if each not in (at, child(clause, "type"))]
            if clause.type == "identifier":
                b.local(clause, _item(b, source))
            elif clause.type in ("from_clause", "join_clause") and given:
                items = b.lower(given[0])
                b.local(at, item := declared or _item(b, items))
                for each in given[1:]:
                    if each.type == "join_into_clause":
                        b.local(last(each), b.library("System.Collections.Generic", "IEnumerable", item))
                    else:
                        b.lower(each)
                if source and clause.type == "from_clause":
                    _call(
                        b, source, "SelectMany", clause, _function(b, items), _function(b, UNKNOWN, arity=2)
                    )
                source = source or items
            elif clause.type in ("select_clause", "group_clause"):
                selectors = [_function(b, b.lower(each)) for each in given][::-1]
                source = _call(b, source, "Select" if len(given) == 1 else "GroupBy", clause, *selectors)
            elif clause.type in _METHODS:
                value = b.union(*[b.lower(each) for each in given])
                made = _call(b, source, _METHODS[clause.type], clause, _function(b, value))
                source = source if at else made
                b.local(at, value)
    return source


def _item(b: Lowering, source: Ref) -> Ref:
    """A range variable: an element of a sequence, or what any other type's `Select` passes on."""
    select = b.add(Call(b.extensible_member(source, method_name("Select")), (_function(b, UNKNOWN),)))
    return b.first(
        b.project(source, ELEMENT), b.project(b.add(Expected(select, "0")), Operation.PARAMETER, "0")
    )


def _function(b: Lowering, result: Ref, arity: int = 1) -> Ref:
    return b.declaration(Function("", (b.add(Parameter("", type=UNKNOWN)),) * arity, result or UNKNOWN))


def _call(b: Lowering, source: Ref, method: str, clause: Node, *functions: Ref) -> Ref:
    callee = b.extensible_member(source or UNKNOWN, method_name(method))
    b.site(EdgeKind.CALLS, b.add(Call(b.add(Possibly(callee)), functions)), clause.children[0], method)
    return b.site(NOTED, b.add(Call(callee, functions)), clause.children[0], method)
