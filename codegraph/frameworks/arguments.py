"""What a file hands to given functions and fields. It is asked only when a finding needs to know."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from codegraph.frameworks import texts, type_parameters
from codegraph.frameworks.expressions import Traced
from codegraph.frameworks.parameters import SELF
from codegraph.frameworks.tracing import Node, Tracer, passed_parameters
from codegraph.frameworks.uses import RuleContext
from codegraph.ids import symbol_id
from codegraph.plugin import terms
from codegraph.plugin.facts import Site, Uses
from codegraph.plugin.findings import Datum, Finding, Pass, Passed
from codegraph.resolve.emit.sites import CALLING
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Unit
from codegraph.resolve.infer import evaluation, signatures


class Handover(NamedTuple):
    """The terms that one site gives each parameter of `receiver`. A field has one parameter, and no site.

    Its `record` is the literal that sets it together with other fields, if one does.
    """

    receiver: str
    site: Site | None
    arguments: list[list[Node]]
    record: terms.Ref = terms.NOTHING
    own: Sequence[Node] = ()
    """The object that a method is called on."""


def passes(tracer: Tracer, unit: Unit, uses: Uses, wanted: Collection[Passed]) -> Iterator[Finding]:
    """For each parameter or field that is wanted, a `Pass` for each call or store that fills it."""
    by_receiver = defaultdict(list)
    for passed in wanted:
        by_receiver[passed.receiver].append(passed)
    for receiver, site, arguments, record, own in handovers(tracer, unit, uses, by_receiver):
        owner, line, column = (site.owner, site.line, site.column) if site else ("", 0, 0)
        context = RuleContext(tracer, symbol_id(unit.path, owner))
        overrides = tracer.overrides(Node(unit.decl(site.term))) if site else ()
        for passed in by_receiver[receiver]:
            nodes = own if passed.position == SELF else next(iter(arguments[passed.position :]), [])
            claim = Pass(receiver, {passed.name: _datum(context, nodes, passed)}, record, overrides)
            yield Finding(claim, "", unit.path, context.owner, line, column)


def _datum(context: RuleContext, nodes: Sequence[Node], passed: Passed) -> Datum:
    given = Traced(context, nodes)
    if type_parameters.is_asked(passed):
        choices = tuple(type_parameters.answer(context.tracer, context.owner, nodes, passed))
    else:
        choices = tuple(given.texts_at(passed.steps))
    datum = Datum(text=texts.common(choices)) if passed.steps else given.datum()
    return datum if choices == (datum.text,) else replace(datum, choices=choices)


def handovers(tracer: Tracer, unit: Unit, uses: Uses, receivers: Collection[str]) -> Iterator[Handover]:
    """Each call of one of `receivers`, and each store in one, in the order of the source."""
    for site in uses.sites:
        call = unit.terms[site.term]
        if site.kind not in CALLING or type(call) is not terms.Call:
            continue
        node = Node(unit.decl(site.term))
        for function in tracer.functions(node):
            if (receiver := tracer.identity(function.decl)) in receivers:
                takers = signatures.match(call, function).takers
                callee = tracer.meant(node.part(call.callee)).decl.term
                own = [node.part(callee.base)] if type(callee) is terms.Member else []
                arguments = [
                    [node.part(call.arguments[n]) for n, taker in takers.items() if taker is parameter]
                    or (parameter.ref == function.decl.term.receiver and own)
                    or [Node(parameter).part(parameter.term.default or terms.UNKNOWN)]
                    for parameter in map(function.decl.unit.decl, passed_parameters(function.decl.term))
                ]
                yield Handover(receiver, site, arguments, own=own)
    for field, value in _stores_in_fields(tracer.program, unit, tuple(uses.stores)):
        if field in receivers:
            records = _records(tracer.program, unit).get((field.partition("::")[2].rpartition(".")[2], value))
            for record in records or [terms.NOTHING]:
                yield Handover(field, None, [[Node(unit.decl(value))]], record)


@query(on_cycle=None)
def _stores_in_fields(
    program: Program, unit: Unit, stores: tuple[tuple[terms.Ref, terms.Ref], ...]
) -> list[tuple[str, terms.Ref]]:
    """The id of each field that a file's stores fill, with the value. One file may be asked many times."""
    frame = Frame(program, unit)
    return [
        (symbol_id(field.unit.path, field.term.symbol), value)
        for place, value in stores
        for field in evaluation.resolve_term(frame, place).bindings
        if type(field.term) is terms.Variable and field.term.symbol
    ]


@query(on_cycle=None)
def _records(program: Program, unit: Unit) -> dict[tuple[str, terms.Ref], list[terms.Ref]]:
    """The literals in which each name is given each value."""
    found = defaultdict(list)
    for ref, term in enumerate(unit.terms):
        if type(term) is terms.Call and term.construct:
            for pair in zip(term.keywords, term.arguments, strict=False):
                found[pair].append(ref)
    return found
