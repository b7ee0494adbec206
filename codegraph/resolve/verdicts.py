"""What a site comes to, wherever it stands: its edges, or the reason why it has none.

Many sites denote the same thing in the same way, so a verdict is worked out once and shared.
"""

from __future__ import annotations

from typing import NamedTuple

from codegraph.model import EdgeKind, Reason
from codegraph.plugin import terms
from codegraph.plugin.facts import RAISES
from codegraph.plugin.language import Language, Rules
from codegraph.resolve import edges, flows, generics, lineage, signatures, watching
from codegraph.resolve import values as v
from codegraph.resolve.calls import Target
from codegraph.resolve.edges import Link
from codegraph.resolve.values import Callable, Form, Found, Referent, Values
from codegraph.resolve.watching import Concern
from codegraph.resolve.world import Decl, World, query

_GONE = (Reason.UNDEFINED_NAME, Reason.MISSING_MEMBER, Reason.MISSING_MODULE)


class Verdict(NamedTuple):
    """`waits` holds the slots that may supply more targets; `places`, where each argument goes.

    `concerns` are the framework rules that want the site. An `is_untyped` call may concern more, by name.
    """

    links: tuple[Link, ...] = ()
    unresolved: str = ""
    waits: tuple[v.Open, ...] = ()
    places: tuple[tuple[int, Values], ...] = ()
    concerns: tuple[Concern, ...] = ()
    is_untyped: bool = False


@query(on_cycle=None)
def of_use(world: World, language: Language, kind: str, found: Found, is_member: bool) -> Verdict:
    """The verdict on a site that is not a call."""
    referents = [
        r for r in found.referents if not (type(r.target) is v.External and r.target.form is Form.OPAQUE)
    ]
    links = [
        link
        for referent in referents
        if kind != EdgeKind.REFERENCES or _is_worth_citing(referent)
        for link in edges.links(world, kind, referent, Reason.FLOW if referent.possible else "")
    ]
    if any(not referent.possible for referent in referents) or v.has_known(found.values):
        is_read = kind == EdgeKind.REFERENCES
        return Verdict(
            tuple(links), concerns=watching.member_concerns(world, language, found) if is_read else ()
        )
    waits = [
        w for w in found.values if type(w) is v.Open and w.steps and w.steps[-1] not in (v.CALL, v.ELEMENT)
    ]
    reason = _reason(found.values)
    # A plain variable of unknown value is still no reference to anything.
    matters = kind != EdgeKind.REFERENCES or is_member or reason in _GONE
    return Verdict(tuple(links), reason if matters else "", tuple(waits))


def of_call(
    world: World, language: Language, kind: str, call: terms.Call, callee: Found, targets: list[Target]
) -> Verdict:
    """The verdict on a call, given what it can run."""
    rules = language.rules
    # That another receiver may flow here casts no doubt on a member which the known one has.
    rivals = [t for t in targets if not (callee.referents and type(t.value) is v.Open and t.value.steps)]
    only = len({_identity(target) for target in rivals}) == 1
    links: list[Link] = []
    places: list[tuple[int, Values]] = []
    for target in targets:
        match = signatures.match(call, target.function) if target.function else None
        if target.function and match:
            places += flows.places(world, target.function, match)
        fits = match is None or match.fits or bool(target.function and target.function.decl.unit.stub)
        links += _called(world, kind, call, target, rules, sure=only or _names(callee, target), fits=fits)
    unresolved = ""
    holders = [Referent(r.target, None, r.possible) for r in callee.referents if _is_our_variable(r)]
    if any(not link.possible for link in links):
        read = [link for holder in holders for link in edges.links(world, EdgeKind.REFERENCES, holder)]
        links += [link for link in read if all(link.target != called.target for called in links)]
    elif holders:
        # A variable that holds no function which we can name is itself what the source calls.
        links += [link for holder in holders for link in edges.links(world, kind, holder)]
    elif links and rules.nominal_overloads:
        unresolved = Reason.AMBIGUOUS
    elif not links or any(type(value) is v.Unknown for value in callee.values):
        unresolved = _reason(callee.values)
    waits = [target.value for target in targets if type(target.value) is v.Open]
    concerns = watching.concerns(world, language, callee)
    # Whatever has the methods of a structural interface may stand behind it, a framework's object too.
    is_open = rules.structural_interfaces and all(
        t.function and t.function.decl.term.abstract for t in targets
    )
    is_untyped = not concerns and (is_open or not v.has_known(callee.values))
    return Verdict(v.distinct(links), str(unresolved), tuple(waits), tuple(places), concerns, is_untyped)


def of_throw(world: World, thrown: Values) -> Verdict:
    """The verdict on a site that throws these objects or classes."""
    thrown = tuple([value for value in thrown if not v.is_null(value)])
    classes = [
        one
        for value in generics.classes(generics.instances(world, thrown, ()))
        for one in _definitions(world, value)
    ]
    return Verdict(tuple([link for one in classes for link in edges.links(world, RAISES, Referent(one))]))


def _called(
    world: World, kind: str, call: terms.Call, target: Target, rules: Rules, *, sure: bool, fits: bool
) -> list[Link]:
    value, function, possible = target.value, target.function, target.possible or not sure
    reason = Reason.FLOW if possible else "" if fits else Reason.ARGUMENT_MISMATCH
    is_class = isinstance(value, v.Class | v.ClassOfVariable | v.Alias)
    if kind == EdgeKind.CALLS and type(value) is not v.Super:
        if call.construct or (is_class and rules.calling_constructs):
            kind = EdgeKind.INSTANTIATES
        elif is_class:
            kind = EdgeKind.REFERENCES
    links: list[Link] = []
    if function is not None and function.decl.term.symbol:
        if not is_class:
            return edges.links(world, kind, Referent(function.decl, function.receiver, possible), reason)
        if not function.decl.unit.stub:
            links = edges.links(world, kind, Referent(function.decl, None, possible), reason, implied=True)
    if is_class and sure and target.possible and rules.nominal_overloads:
        # Doubt about which constructor runs is no doubt about the class.
        possible, reason = False, ""
    for definition in _definitions(world, value):
        links += edges.links(world, kind, Referent(definition, None, possible), reason)
    return links


def _definitions(world: World, value: v.Value) -> list[Decl[terms.Declaration] | v.External]:
    """What a call is said to call, when no function with a name runs."""
    meant: Values = ()
    match value:
        case v.External():
            return [] if value.form is Form.OPAQUE else [value]
        case v.Class(decl) | v.Alias(decl) if decl.term.symbol:
            return [decl]
        case v.Class(decl) | v.Super(decl):
            # An anonymous class stands for what it extends, and so does a base with no constructor.
            meant = tuple([base.value for base in lineage.direct_bases(world, decl)[:1]])
        case v.ClassOfVariable(parameter):
            meant = generics.bounds(world, v.Variable(parameter))
    ours = [one.decl for one in meant if type(one) is v.Object and one.decl.term.symbol]
    return [*ours, *[one for one in meant if type(one) is v.External]]


def is_nameless(value: v.Value) -> bool:
    """Whether a value is a class that is no use to name: an anonymous or a built-in one."""
    return type(value) is v.Class and not (value.decl.term.symbol and _is_worth_citing(Referent(value.decl)))


def _identity(target: Target) -> object:
    value = target.value
    return (
        (value.decl.unit, value.decl.term.symbol or value) if isinstance(value, Callable | v.Class) else value
    )


def _names(callee: Found, target: Target) -> bool:
    """Whether the callee names a target, rather than being a variable that holds it among others."""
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


def _reason(values: Values) -> str:
    for value in values:
        if type(value) is v.Unknown:
            return str(value.reason)
        if type(value) is v.External and value.form is Form.OPAQUE:
            return Reason.EXTERNAL_RESULT.value
        if isinstance(value, Callable | v.Object) and not v.is_null(value):
            return Reason.FUNCTION_VALUE.value
        if type(value) is v.Open and value.slot.endswith(")"):
            return Reason.UNTYPED_PARAMETER.value
    return Reason.UNKNOWN_TYPE.value
