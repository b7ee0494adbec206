"""From sites to rows. Every site ends as an edge, or as unresolved with a reason."""

from __future__ import annotations

from codegraph.model import EdgeKind
from codegraph.plugin import terms
from codegraph.plugin.facts import Site
from codegraph.plugin.language import Language
from codegraph.resolve import calls, flows, verdicts
from codegraph.resolve.edges import EdgeWriter
from codegraph.resolve.evaluation import denote, evaluate
from codegraph.resolve.frame import Frame
from codegraph.resolve.records import FlowRow, Key, OpenSite, symbol_id, symbol_key
from codegraph.resolve.values import MISSING, Found
from codegraph.resolve.verdicts import Verdict
from codegraph.resolve.world import World, query

_CALLING = frozenset({EdgeKind.CALLS.value, EdgeKind.RENDERS.value, EdgeKind.INSTANTIATES.value})


class SiteResolver:
    """Resolves the sites of one file, in order."""

    def __init__(self, frame: Frame, writer: EdgeWriter) -> None:
        self._frame = frame
        self._writer = writer
        self._owners: dict[str, Key] = {}
        self._verdicts: dict[tuple[str, terms.Ref], Verdict] = {}
        self.flows: dict[FlowRow, None] = {}

    def resolve(self, site: Site) -> None:
        """Write the rows of one site."""
        verdict = self._verdicts.get((site.kind, site.term))
        if verdict is None:
            verdict = self._verdicts[site.kind, site.term] = self._judge(site)
        self.record(site, verdict)

    def record(self, site: Site, verdict: Verdict) -> None:
        """Write the rows that a verdict gives at a site."""
        owner = self._owners.get(site.owner)
        if owner is None:
            owner = self._owners[site.owner] = symbol_key(symbol_id(self._frame.unit.path, site.owner))
        links, unresolved, waits, _ = verdict
        if links:
            self._writer.write(owner, site.line, site.column, links)
        if unresolved:
            row = owner, site.name, str(site.kind), site.line, site.column, unresolved
            self._writer.resolution.unresolved.append(row)
        if waits:
            known = tuple([link.target for link in links])
            self._writer.resolution.open_sites += [
                OpenSite(owner, str(site.kind), site.line, site.column, w.slot, w.steps, known) for w in waits
            ]

    def _judge(self, site: Site) -> Verdict:
        frame, kind, ref = self._frame, site.kind, site.term
        term = frame.unit.terms[ref]
        if type(term) is terms.Call and kind in _CALLING:
            return self._call(site, term)
        if type(term) is terms.First and kind == EdgeKind.WRITES:
            # A literal's key writes the member that it names. If there is none, the name is read.
            member, name = term.options
            kind, ref = (
                (EdgeKind.REFERENCES.value, name) if denote(frame, member) is MISSING else (kind, member)
            )
        return verdicts.of_use(
            frame.world, kind, denote(frame, ref), type(frame.unit.terms[ref]) is terms.Member
        )

    def _call(self, site: Site, call: terms.Call) -> Verdict:
        frame = self._frame
        callee = denote(frame, call.callee)
        form_of_callee = type(frame.unit.terms[call.callee])
        if form_of_callee is terms.Union:
            # Which branch assigned the variable is settled at run time, so it names none of them.
            callee = Found(callee.values)
        if call.construct and not site.name and all(map(verdicts.is_nameless, callee.values)):
            return Verdict()
        form = len(call.arguments), call.keywords, call.construct
        verdict = _whatever_the_arguments(frame.world, site.kind, callee, form, frame.unit.language)
        if verdict is None:
            targets = calls.targets(frame, site.term)
            verdict = verdicts.of_call(frame.world, site.kind, call, callee, targets, frame.unit.rules)
        for position, place in verdict.places:
            for row in flows.into(place, evaluate(frame, call.arguments[position])):
                self.flows[row] = None
        # The frontend has said that no sure target exists, so none is missing.
        return verdict._replace(unresolved="") if form_of_callee is terms.Possibly else verdict


@query(on_cycle=None)
def _whatever_the_arguments(
    world: World, kind: str, callee: Found, form: tuple[int, tuple[str, ...], bool], language: Language
) -> Verdict | None:
    """The verdict on every call of this form; None if there are overloads to choose among."""
    count, keywords, construct = form
    call = terms.Call(terms.NOTHING, (terms.UNKNOWN,) * count, keywords, construct=construct)
    groups = calls.candidates(world, callee.values, construct, language.rules)
    if any(len(group) > 1 for group in groups):
        return None
    return verdicts.of_call(world, kind, call, callee, [group[0] for group in groups], language.rules)
