"""From sites to edges. Every site ends as an edge, or as unresolved with a reason."""

from __future__ import annotations

from codegraph.model import EdgeKind, Reason
from codegraph.plugin import terms
from codegraph.plugin.facts import Site
from codegraph.resolve import calls, flows, generics, lineage, signatures
from codegraph.resolve import values as v
from codegraph.resolve.calls import Target
from codegraph.resolve.edges import EdgeWriter
from codegraph.resolve.evaluation import denote
from codegraph.resolve.frame import Frame
from codegraph.resolve.records import FlowRow, Key, OpenSite, symbol_id, symbol_key
from codegraph.resolve.values import Callable, Form, Found, Referent, Values
from codegraph.resolve.world import Decl

_CALLING = (EdgeKind.CALLS.value, EdgeKind.RENDERS.value, EdgeKind.INSTANTIATES.value)
_REFERENCES = EdgeKind.REFERENCES.value


class SiteResolver:
    """Resolves the sites of one file, in order."""

    def __init__(self, frame: Frame, writer: EdgeWriter) -> None:
        self._frame = frame
        self._writer = writer
        self._owners: dict[str, Key] = {}
        self._flowed: set[terms.Ref] = set()
        self.flows: dict[FlowRow, None] = {}

    def resolve(self, site: Site) -> None:
        """Write the rows of one site."""
        term = self._frame.unit.terms[site.term]
        if site.kind in _CALLING and type(term) is terms.Call:
            self._call(site, term)
        else:
            self._use(site, denote(self._frame, site.term))

    def unresolved(self, site: Site, reason: str) -> None:
        """Record that a site has no sure target."""
        row = self._owner(site), site.name, str(site.kind), site.line, site.column, str(reason)
        self._writer.resolution.unresolved.append(row)

    def _use(self, site: Site, found: Found) -> None:
        sure = False
        for referent in found.referents:
            target = referent.target
            if type(target) is v.External and target.form is Form.OPAQUE:
                continue
            sure = sure or not referent.possible
            if site.kind != _REFERENCES or _is_worth_citing(referent):
                self._edge(site, site.kind, referent, Reason.FLOW if referent.possible else "")
        if not sure and not v.has_known(found.values):
            opened = [value for value in found.values if type(value) is v.Open]
            self._leave_open(
                site, [value for value in opened if value.steps and value.steps[-1] not in _NOT_NAMES], ()
            )
            if (
                site.kind != _REFERENCES
                or type(self._frame.unit.terms[site.term]) is terms.Member
                or _is_gone(found)
            ):
                self.unresolved(site, _reason(found.values))

    def _call(self, site: Site, call: terms.Call) -> None:
        frame = self._frame
        callee = denote(frame, call.callee)
        targets = calls.targets(frame, site.term)
        only = len({_identity(target) for target in targets}) == 1
        written: list[Referent] = []
        for target in targets:
            if target.function is not None and site.term not in self._flowed:
                self.flows.update(dict.fromkeys(flows.of_arguments(frame, call, target.function)))
            written += self._called(site, call, target, only or _names(frame, call, callee, target))
        self._flowed.add(site.term)
        if not any(not referent.possible for referent in written):
            # A variable that holds no function which we can name is itself what the source calls.
            holders = [r for r in callee.referents if _is_our_variable(r)]
            for holder in holders:
                self._edge(site, site.kind, Referent(holder.target, None, holder.possible))
            if not holders:
                ambiguous = len(written) > 1 and frame.unit.rules.nominal_overloads
                self.unresolved(site, Reason.AMBIGUOUS if ambiguous else _reason(callee.values))
        opened = [target.value for target in targets if type(target.value) is v.Open]
        if opened:
            self._leave_open(site, opened, tuple([self._writer.key(referent.target) for referent in written]))

    def _called(self, site: Site, call: terms.Call, target: Target, sure: bool) -> list[Referent]:
        """Write the edges to one target, and return them."""
        value, function, kind = target.value, target.function, site.kind
        possible = target.possible or not sure
        mismatch = (
            function is not None and not function.decl.unit.stub and not signatures.match(call, function).fits
        )
        reason = Reason.FLOW if possible else Reason.ARGUMENT_MISMATCH if mismatch else ""
        if isinstance(value, v.Class | v.ClassOfVariable | v.Alias):
            constructs = call.construct or self._frame.unit.rules.calling_constructs
            if kind == EdgeKind.CALLS:
                kind = EdgeKind.INSTANTIATES if constructs else EdgeKind.REFERENCES
            if function is not None and function.decl.term.symbol and not function.decl.unit.stub:
                self._edge(site, kind, Referent(function.decl, None, possible), reason, implied=True)
            # Doubt about which constructor runs is no doubt about the class.
            possible = possible and not (sure and self._frame.unit.rules.nominal_overloads)
            referents = [Referent(decl, None, possible) for decl in self._classes(value)]
            reason = reason if possible or mismatch else ""
        elif function is not None and function.decl.term.symbol:
            referents = [Referent(function.decl, function.receiver, possible)]
        elif type(value) is v.External and value.form is not Form.OPAQUE:
            referents = [Referent(value, None, possible)]
        elif type(value) is v.Super:
            referents = self._first_base(value)
        else:
            return []
        if call.construct and kind == EdgeKind.CALLS and type(value) is not v.Super:
            kind = EdgeKind.INSTANTIATES
        for referent in referents:
            self._edge(site, kind, referent, reason)
        return referents

    def _classes(self, value: v.Class | v.ClassOfVariable | v.Alias) -> list[Decl[terms.Declaration]]:
        world = self._frame.world
        if type(value) is v.ClassOfVariable:
            bounds = generics.bounds(world, v.Variable(value.decl))
            return [bound.decl for bound in bounds if type(bound) is v.Object and bound.decl.term.symbol]
        if type(value) is v.Class and not value.decl.term.symbol:
            # An anonymous class stands for what it extends.
            bases = [base.value for base in lineage.direct_bases(world, value.decl)]
            return [base.decl for base in bases[:1] if type(base) is v.Object and base.decl.term.symbol]
        return [value.decl] if value.decl.term.symbol else []

    def _first_base(self, value: v.Super) -> list[Referent]:
        """A base with no constructor in its source is called as a class."""
        for base in lineage.direct_bases(self._frame.world, value.decl)[:1]:
            if type(base.value) is v.Object:
                return [Referent(base.value.decl)]
            if type(base.value) is v.External:
                return [Referent(base.value)]
        return []

    def _edge(self, site: Site, kind: str, to: Referent, reason: str = "", implied: bool = False) -> None:
        self._writer.edge(self._owner(site), kind, site.line, site.column, to, reason, implied)

    def _leave_open(self, site: Site, values: list[v.Open], known: tuple[Key, ...]) -> None:
        self._writer.resolution.open_sites += [
            OpenSite(
                self._owner(site), str(site.kind), site.line, site.column, value.slot, value.steps, known
            )
            for value in values
        ]

    def _owner(self, site: Site) -> Key:
        key = self._owners.get(site.owner)
        if key is None:
            key = self._owners[site.owner] = symbol_key(symbol_id(self._frame.unit.path, site.owner))
        return key


_NOT_NAMES = (v.CALL, v.ELEMENT)


def _identity(target: Target) -> object:
    value = target.value
    return (
        (value.decl.unit, value.decl.term.symbol or value) if isinstance(value, Callable | v.Class) else value
    )


def _names(frame: Frame, call: terms.Call, callee: Found, target: Target) -> bool:
    """Whether the callee names a target, rather than being a variable that holds it among others."""
    if type(frame.unit.terms[call.callee]) is terms.Union:
        return False
    named = target.value if type(target.value) is v.External else getattr(target.value, "decl", None)
    return any(referent.target == named for referent in callee.referents)


def _is_our_variable(referent: Referent) -> bool:
    target = referent.target
    return isinstance(target, Decl) and type(target.term) is terms.Variable and not target.unit.stub


def _is_worth_citing(referent: Referent) -> bool:
    """A module on the way to its member, or a built-in name, tells a reader nothing."""
    target = referent.target
    if isinstance(target, Decl):
        return not (target.unit.stub and target.unit.facts.module in ("", target.unit.rules.prelude))
    return type(target) is v.External and target.form is not Form.MODULE


def _is_gone(found: Found) -> bool:
    return any(type(value) is v.Unknown and value.reason in _GONE for value in found.values)


_GONE = (Reason.UNDEFINED_NAME, Reason.MISSING_MEMBER, Reason.MISSING_MODULE)


def _reason(values: Values) -> str:
    for value in values:
        if type(value) is v.Unknown:
            return value.reason
        if type(value) is v.External and value.form is Form.OPAQUE:
            return Reason.EXTERNAL_RESULT
        if isinstance(value, Callable | v.Object) and not v.is_null(value):
            return Reason.FUNCTION_VALUE
        if type(value) is v.Open:
            return Reason.UNTYPED_PARAMETER if value.slot.endswith(")") else Reason.UNKNOWN_TYPE
    return Reason.UNKNOWN_TYPE
