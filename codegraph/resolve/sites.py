"""From sites to rows. Every site ends as an edge, or as unresolved with a reason."""

from __future__ import annotations

from codegraph.model import EdgeKind
from codegraph.plugin import terms
from codegraph.plugin.facts import NOTED, RAISES, Site
from codegraph.plugin.language import Language
from codegraph.resolve import calls, edges, flows, hierarchy, verdicts, watching
from codegraph.resolve.edges import EdgeWriter
from codegraph.resolve.evaluation import denote, evaluate
from codegraph.resolve.frame import Frame
from codegraph.resolve.observing import Observer
from codegraph.resolve.records import FlowRow, Key, OpenSite, symbol_id, symbol_key
from codegraph.resolve.values import MISSING, Found, Values
from codegraph.resolve.verdicts import Verdict
from codegraph.resolve.world import World, query

CALLING = frozenset({EdgeKind.CALLS.value, EdgeKind.RENDERS.value, EdgeKind.INSTANTIATES.value})
_PLAIN_DATA = frozenset({terms.Literal, terms.Concat})


class SiteResolver:
    """Resolves the sites of one file, in order."""

    def __init__(self, frame: Frame, writer: EdgeWriter, observer: Observer) -> None:
        self._frame = frame
        self._writer = writer
        self._observer = observer
        self._owners: dict[str, Key] = {}
        self._uses: dict[tuple[str, terms.Ref], Verdict] = {}
        self._calls: dict[tuple[object, ...], Verdict] = {}
        self._handed: set[tuple[Values, Values]] = set()
        self.flows: dict[FlowRow, None] = {}

    def resolve(self, site: Site) -> None:
        """Write the rows of one site."""
        term = self._frame.unit.terms[site.term]
        if type(term) is terms.Call and site.kind in CALLING:
            form = site.kind, term.callee, len(term.arguments), term.keywords, term.construct
            called = self._calls.get(form) or self._call(site, term, form)
            for position, place in called.places:
                argument = term.arguments[position]
                if type(self._frame.unit.terms[argument]) not in _PLAIN_DATA:
                    self._hand(place, evaluate(self._frame, argument))
            self.record(site, called)
            return
        if type(term) is terms.Extension:
            unit = self._frame.unit
            owner = hierarchy.extended(self._frame.world, unit.decl(site.term))
            conformance = self._use(site.kind, unit.terms[term.bases[0]].value)
            self.record(site, conformance, edges.key(owner) if owner else None)
            return
        verdict = self._uses.get((site.kind, site.term))
        if verdict is None:
            verdict = self._uses[site.kind, site.term] = self._use(site.kind, site.term)
        self.record(site, verdict)

    def record(self, site: Site, verdict: Verdict, source: Key | None = None) -> None:
        """Write the rows that a verdict gives at a site. Its edges leave the site's owner, or `source`."""
        owner = self._owners.get(site.owner)
        if owner is None:
            owner = self._owners[site.owner] = symbol_key(symbol_id(self._frame.unit.path, site.owner))
        if verdict.links:
            self._writer.write(source or owner, site.line, site.column, verdict.links)
        if verdict.unresolved:
            row = owner, site.name, site.kind, site.line, site.column, verdict.unresolved
            self._writer.resolution.unresolved.append(row)
        if verdict.waits:
            known = tuple([link.target for link in verdict.links])
            self._writer.resolution.open_sites += [
                OpenSite(owner, site.kind, site.line, site.column, w.slot, w.steps, known)
                for w in verdict.waits
            ]
        if verdict.concerns:
            self._observer.observe(site, verdict.concerns)

    def store(self, place: terms.Ref, value: terms.Ref) -> None:
        """Note what an assignment passes on."""
        held = evaluate(self._frame, place)
        if flows.has_slot(held):
            self._hand(held, evaluate(self._frame, value))

    def _hand(self, place: Values, values: Values) -> None:
        if (place, values) not in self._handed:
            self._handed.add((place, values))
            self.flows.update(dict.fromkeys(flows.into(place, values)))

    def _use(self, kind: str, ref: terms.Ref) -> Verdict:
        frame = self._frame
        term, language = frame.unit.terms[ref], frame.unit.language
        if kind == NOTED:
            found = denote(frame, term.callee if type(term) is terms.Call else ref)
            return Verdict(concerns=watching.concerns(frame.world, language, found))
        if kind == RAISES:
            return verdicts.of_throw(frame.world, evaluate(frame, ref))
        if type(term) is terms.First and kind == EdgeKind.WRITES:
            # A literal's key writes the member that it names. If there is none, the name is read.
            member, name = term.options
            missing = denote(frame, member) is MISSING
            return self._use(EdgeKind.REFERENCES.value, name) if missing else self._use(kind, member)
        return verdicts.of_use(frame.world, language, kind, denote(frame, ref), type(term) is terms.Member)

    def _call(self, site: Site, call: terms.Call, form: tuple[object, ...]) -> Verdict:
        """The verdict, kept for other calls of the same `form` unless it depends on the arguments."""
        frame = self._frame
        world, language = frame.world, frame.unit.language
        callee, spelled = denote(frame, call.callee), frame.unit.terms[call.callee]
        if type(spelled) is terms.Union:
            # Which branch assigned the variable is settled at run time, so it names none of them.
            callee = Found(callee.values)
        if call.construct and not site.name and all(map(verdicts.is_nameless, callee.values)):
            return Verdict()
        shape = len(call.arguments), call.keywords, call.construct
        shared = _whatever_the_arguments(world, language, site.kind, callee, shape)
        verdict = shared or verdicts.of_call(
            world, language, site.kind, call, callee, calls.targets(frame, site.term)
        )
        if type(spelled) is terms.Possibly:
            # The frontend has said that no sure target exists, so none is missing.
            verdict = verdict._replace(unresolved="")
        elif verdict.is_untyped and type(spelled) is terms.Member:
            concerns = watching.tentative_concerns(world, language, spelled.name)
            verdict = verdict._replace(concerns=concerns) if concerns else verdict
        if shared and site.name:
            self._calls[form] = verdict
        return verdict


@query(on_cycle=None)
def _whatever_the_arguments(
    world: World, language: Language, kind: str, callee: Found, form: tuple[int, tuple[str, ...], bool]
) -> Verdict | None:
    """The verdict on every call of this form; None if there are overloads to choose among."""
    count, keywords, construct = form
    call = terms.Call(terms.NOTHING, (terms.UNKNOWN,) * count, keywords, construct=construct)
    groups = calls.candidates(world, callee.values, construct, language.rules)
    if any(len(group) > 1 for group in groups):
        return None
    return verdicts.of_call(world, language, kind, call, callee, [group[0] for group in groups])
