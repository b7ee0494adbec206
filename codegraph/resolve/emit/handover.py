"""Objects of ours that are handed to code which we cannot read, and which may call their methods.

Where interfaces are structural, nothing in a type says that it implements one of a dependency. So each
function that hands an object over gets a possible reference to its type, with the reason `handed_over`.
"""

from __future__ import annotations

from collections.abc import Iterator

from codegraph.model import EdgeKind, Reason
from codegraph.plugin import terms
from codegraph.plugin.facts import CONVERTS, Site
from codegraph.resolve.emit import implicit
from codegraph.resolve.emit.edges import EdgeWriter
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.values import Referent, Values
from codegraph.resolve.infer import calls, signatures
from codegraph.resolve.infer.evaluation import evaluate, resolve_term

_PLAIN_DATA = frozenset({terms.Literal, terms.Concat, terms.Function})


def write(frame: Frame, sites: list[Site], writer: EdgeWriter) -> None:
    """Write those edges for a file. Only in a statically typed language do a value's types tell enough."""
    rules = frame.unit.rules
    if not (rules.structural_interfaces and rules.typed_externals):
        return
    seen = set()
    for site in sites:
        term = frame.unit.terms[site.term]
        if site.kind == CONVERTS and type(term) is terms.Narrow:
            given = _our_types(frame, term.base) if _is_outside(evaluate(frame, term.type)) else []
        elif site.kind == EdgeKind.CALLS and type(term) is terms.Call:
            given = list(_handed(frame, site.term, term))
        else:
            continue
        for decl in [each for each in given if (site.owner, each) not in seen]:
            seen.add((site.owner, decl))
            links = implicit.possible_links(frame.program, [Referent(decl)], Reason.HANDED_OVER)
            writer.write(frame.unit.keys[site.owner], site.line, site.column, links)


def _handed(frame: Frame, ref: terms.Ref, call: terms.Call) -> Iterator[v.TypeDecl]:
    """All that an outside function is given, and what one of ours takes as an outside type."""
    leaves = _is_outside(resolve_term(frame, call.callee).values)
    for position, argument in enumerate(call.arguments):
        types = _our_types(frame, argument)
        if types and (leaves or _is_taken_as_outside(frame, ref, call, position)):
            yield from types


def _is_taken_as_outside(frame: Frame, ref: terms.Ref, call: terms.Call, position: int) -> bool:
    functions = [target.function for target in calls.targets(frame, ref) if target.function]
    takers = [signatures.match(call, function).takers.get(position) for function in functions]
    return any(_is_outside(signatures.parameter_type(frame.program, each)) for each in takers if each)


def _our_types(frame: Frame, ref: terms.Ref) -> list[v.TypeDecl]:
    values = () if type(frame.unit.terms[ref]) in _PLAIN_DATA else evaluate(frame, ref)
    decls = [value.decl for value in values if type(value) is v.Object]
    return [decl for decl in decls if decl.term.symbol and not decl.unit.stub]


def _is_outside(values: Values) -> bool:
    return v.External in map(type, values)
