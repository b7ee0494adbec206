"""From sites to rows. Every site ends as an edge, or as unresolved with a reason."""

from __future__ import annotations

from msgspec.structs import replace

from codegraph.ids import Key
from codegraph.model import EdgeKind, Reason
from codegraph.plugin import terms
from codegraph.plugin.facts import CONVERTS, IMPLICIT, INITIALISES, NOTED, OPERATES, RAISES, Site
from codegraph.plugin.language import Language
from codegraph.resolve.emit import edges, implicit, overrides, verdicts
from codegraph.resolve.emit.edges import EdgeWriter
from codegraph.resolve.emit.verdicts import Verdict
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.listener import FileListener
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.records import FlowRow, OpenSite
from codegraph.resolve.engine.values import MISSING, Found, Values
from codegraph.resolve.infer import accessors, calls, choices, slots
from codegraph.resolve.infer.evaluation import evaluate, resolve_term

CALLING = frozenset({EdgeKind.CALLS.value, EdgeKind.RENDERS.value, EdgeKind.INSTANTIATES.value})
_ACCESSES = (EdgeKind.REFERENCES.value, EdgeKind.WRITES.value)
_PLAIN_DATA = frozenset({terms.Literal, terms.Concat})


class SiteResolver:
    """Resolves the sites of one file, in order."""

    def __init__(self, frame: Frame, writer: EdgeWriter, listener: FileListener) -> None:
        self._frame = frame
        self._writer = writer
        self._listener = listener
        self._terms, self._keys = frame.unit.terms, frame.unit.keys
        self._uses: dict[tuple[str, terms.Ref], Verdict] = {}
        self._calls: dict[tuple[object, ...], Verdict] = {}
        self._handed: set[tuple[Values, Values]] = set()
        self._unknown_receivers: set[tuple[str, str]] = set()
        self.flows: list[FlowRow] = []

    def resolve(self, site: Site) -> None:
        """Write the rows of one site."""
        term, source = self._terms[site.term], None
        if site.kind == IMPLICIT:
            self._call_by_syntax(site)
            return
        if site.kind == OPERATES:
            self._operate(replace(site, kind=EdgeKind.CALLS.value), term)
            return
        if site.kind == CONVERTS:
            return
        if type(term) is terms.Call and site.kind in CALLING:
            form = site.kind, term.callee, len(term.arguments), term.keywords, term.construct, term.trailing
            verdict = self._calls.get(form) or self._call(site, term, form)
            for position, place in verdict.places:
                argument = term.arguments[position]
                if type(self._terms[argument]) not in _PLAIN_DATA:
                    self._hand(place, evaluate(self._frame, argument))
            if verdict.callbacks:
                self._call_back(site, [term.arguments[position] for position in verdict.callbacks])
        elif type(term) is terms.Extension:
            owner = overrides.extended(self._frame.program, self._frame.unit.decl(site.term))
            source = edges.key(owner) if owner else None
            verdict = self._use(site.kind, self._terms[term.bases[0]].value)
        else:
            use = site.kind, site.term
            verdict = self._uses.get(use) or self._uses.setdefault(use, self._use(site.kind, site.term))
        self.record(site, verdict, source)

    def record(self, site: Site, verdict: Verdict, source: Key | None = None) -> None:
        """Write the rows that a verdict gives at a site. Its edges leave the site's owner, or `source`."""
        owner, writer = self._keys[site.owner], self._writer
        if site.reason:
            verdict = replace(
                verdict, links=tuple([replace(each, reason=site.reason) for each in verdict.links])
            )
        if verdict.links:
            writer.write(source or owner, site.line, site.column, verdict.links)
        if verdict.unresolved:
            row = owner, site.name, site.kind, site.line, site.column, verdict.unresolved
            writer.resolution.unresolved.append(row)
            if verdict.unresolved == Reason.LIMIT:
                writer.note_limit(site.line)
        for wait in verdict.waits:
            known = tuple([link.target for link in verdict.links]) if verdict.links else ()
            waiting = OpenSite(owner, site.kind, site.line, site.column, wait.slot, wait.steps, known)
            writer.resolution.open_sites.append(waiting)
        if verdict.matches:
            self._listener.observe(site, verdict.matches)

    def store(self, place: terms.Ref, value: terms.Ref) -> None:
        """Note what an assignment passes on."""
        held = evaluate(self._frame, place)
        if slots.has_slot(held):
            self._hand(held, evaluate(self._frame, value))

    def _call_by_syntax(self, site: Site) -> None:
        """Where the receiver is unknown, each function's first such site stands for its others."""
        frame = self._frame
        verdict = verdicts.of_syntax(
            frame.program, frame.unit.language, evaluate(frame, site.term), site.name
        )
        if verdict.links or verdict.waits:
            self.record(site, replace(verdict, unresolved="") if verdict.unresolved else verdict)
        if verdict.unresolved and (site.owner, site.name) not in self._unknown_receivers:
            self._unknown_receivers.add((site.owner, site.name))
            self._writer.resolution.unresolved += [
                (self._keys[site.owner], name, site.kind, site.line, site.column, verdict.unresolved)
                for name in implicit.names_of_ours(frame.program, frame.unit.language, site.name)
            ]

    def _operate(self, site: Site, call: terms.Call) -> None:
        program, verdict = self._frame.program, self._call(site, call, ())
        links = tuple([link for link in verdict.links if link.target not in program.externals])
        is_open = verdict.unresolved and (
            links or implicit.may_be_ours(program, self._frame.unit.language, site.name)
        )
        self.record(site, Verdict(links, verdict.unresolved if is_open else "", matches=verdict.matches))

    def _through_accessor(self, kind: str, ref: terms.Ref, getter: Found) -> Verdict:
        """The verdict on a use of a property that stands for methods: it calls one of them."""
        frame, member = self._frame, self._terms[choices.meant(self._frame, ref)]
        program, language, called = frame.program, frame.unit.language, getter.referents
        if kind == EdgeKind.WRITES:
            called = accessors.setters(program, language, evaluate(frame, member.base), member.name)
        return Verdict(
            tuple([link for each in called for link in edges.links(program, EdgeKind.CALLS, each)])
        )

    def _call_back(self, site: Site, arguments: list[terms.Ref]) -> None:
        """Write the edges to the functions that a library function is given to call."""
        frame = self._frame
        for argument in arguments:
            term = self._terms[argument]
            # An inline function's sites are its owner's already. A decorator is given the owner itself.
            if type(term) is not terms.Function or term.symbol not in ("", site.owner):
                given = evaluate(frame, argument)
                links = implicit.of_callback(frame.program, frame.unit.language, given)
                waits = [value for value in given if type(value) is v.Open]
                self.record(site, Verdict(tuple(links), waits=tuple(waits)))

    def _with_accessors(self, verdict: Verdict, ref: terms.Ref, *, is_write: bool = False) -> Verdict:
        """A verdict on a use of a member, with the edges to the accessors that the use runs."""
        frame, member = self._frame, self._terms[ref]
        if type(member) is terms.Possibly:
            member = self._terms[member.value]
        if type(member) is not terms.Member:
            return verdict
        program, language, links = frame.program, frame.unit.language, verdict.links
        for owner in evaluate(frame, member.base):
            if implicit.may_have_our_members(owner):
                links += implicit.of_access(program, language, owner, member.name, is_write)
        return verdict if len(links) == len(verdict.links) else replace(verdict, links=links)

    def _hand(self, place: Values, values: Values) -> None:
        if (handing := (place, values)) not in self._handed:
            self._handed.add(handing)
            self.flows += slots.into(place, values)

    def _use(self, kind: str, ref: terms.Ref) -> Verdict:
        frame = self._frame
        term, language = frame.unit.terms[ref], frame.unit.language
        if kind == NOTED and type(term) is terms.Collection:
            return Verdict()
        if kind == NOTED:
            found = resolve_term(frame, term.callee if type(term) is terms.Call else ref)
            return Verdict(matches=frame.program.listener.match_call(frame.program, language, found))
        if kind == INITIALISES and type(term) is terms.Member:
            return verdicts.of_keyword(
                frame.program, calls.targets(frame, term.base), resolve_term(frame, ref)
            )
        if kind == RAISES:
            return verdicts.of_throw(frame.program, evaluate(frame, ref))
        if type(term) is terms.First and kind == EdgeKind.WRITES:
            # A literal's key writes the member that it names. If there is none, the name is read.
            member, name = term.options
            missing = resolve_term(frame, member).values[:1] == MISSING.values
            return self._use(EdgeKind.REFERENCES.value, name) if missing else self._use(kind, member)
        is_extensible = type(term) is terms.Choice or (type(term) is terms.Member and term.extensions)
        if is_extensible and kind in _ACCESSES and accessors.is_getter(found := resolve_term(frame, ref)):
            return self._through_accessor(kind, ref, found)
        is_member = type(self._terms[term.value] if type(term) is terms.Possibly else term) is terms.Member
        verdict = verdicts.of_use(frame.program, language, kind, resolve_term(frame, ref), is_member)
        if is_member and kind in _ACCESSES:
            return self._with_accessors(verdict, ref, is_write=kind == EdgeKind.WRITES)
        return verdict

    def _call(self, site: Site, call: terms.Call, form: tuple[object, ...]) -> Verdict:
        """The verdict, kept for other calls of the same `form` unless it depends on the arguments."""
        frame = self._frame
        program, language = frame.program, frame.unit.language
        callee, spelled = resolve_term(frame, call.callee), frame.unit.terms[call.callee]
        if is_extensible := calls.is_extensible(frame, call):
            # Arguments that need the call's context must be evaluated from inside `targets`, as for any call.
            calls.targets(frame, site.term)
            callee = calls.callee_of(frame, call)
        if type(spelled) is terms.Union:
            # Which branch assigned the variable is settled at run time, so it names none of them.
            callee = Found(callee.values)
        if call.construct and not site.name and all(map(verdicts.is_nameless, callee.values)):
            return Verdict()
        shape = len(call.arguments), call.keywords, call.construct, call.trailing
        shared = _whatever_the_arguments(program, language, site.kind, callee, shape)
        verdict = shared or verdicts.of_call(
            program, language, site.kind, call, callee, calls.targets(frame, site.term)
        )
        if type(spelled) is terms.Possibly:
            # The frontend has said that no sure target exists, so none is missing.
            verdict = verdict if verdict.unresolved == Reason.LIMIT else replace(verdict, unresolved="")
        elif verdict.is_untyped and type(spelled) is terms.Member:
            matches = program.listener.match_untyped_call(language, spelled.name)
            verdict = replace(verdict, matches=matches) if matches else verdict
        if not callee.referents or callee.guess or callee.referents[0].possible:
            verdict = self._with_accessors(verdict, call.callee)
        if shared and site.name and not is_extensible:
            self._calls[form] = verdict
        return verdict


@query(on_cycle=None)
def _whatever_the_arguments(
    program: Program,
    language: Language,
    kind: str,
    callee: Found,
    form: tuple[int, tuple[str, ...], bool, bool],
) -> Verdict | None:
    """The verdict on every call of this form; None if there are overloads to choose among."""
    count, keywords, construct, trailing = form
    call = terms.Call(
        terms.NOTHING, (terms.UNKNOWN,) * count, keywords, construct=construct, trailing=trailing
    )
    targets: list[calls.CallTarget] = []
    for group in calls.candidates(program, callee.values, construct, language):
        if program.types[language].needs_choice(group):
            return None
        targets += group
    return verdicts.of_call(program, language, kind, call, callee, targets)
