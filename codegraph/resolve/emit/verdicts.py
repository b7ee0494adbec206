"""A site's verdict: its edges without a position, or the reason why it has none.

Many sites use the same name in the same way, so a verdict is worked out once and shared.
"""

from __future__ import annotations

from codegraph.model import EdgeKind, Reason
from codegraph.plugin import terms
from codegraph.plugin.facts import RAISES
from codegraph.plugin.language import Language
from codegraph.resolve.emit import edges, implicit
from codegraph.resolve.emit.edges import EdgeHead
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import Callable, ExternalForm, Found, Referent, Values
from codegraph.resolve.infer import generics, mro, signatures, slots
from codegraph.resolve.infer.calls import CallTarget

_CALLS, _INSTANTIATES, _REFERENCES = map(str, (EdgeKind.CALLS, EdgeKind.INSTANTIATES, EdgeKind.REFERENCES))
_WRITES = EdgeKind.WRITES.value
_CLASSES = (v.Class, v.ClassOfVariable, v.AliasValue)

_GONE = (Reason.UNDEFINED_NAME, Reason.MISSING_MEMBER, Reason.MISSING_MODULE)


class Verdict(v.Frozen, frozen=True):
    """`waits` holds the slots that may supply more targets; `places`, where each argument goes.

    `matches` are the listener's matches. An `is_untyped` call may have more, by the method's name.
    """

    links: tuple[EdgeHead, ...] = ()
    unresolved: str = ""
    waits: tuple[v.Open, ...] = ()
    places: tuple[tuple[int, Values], ...] = ()
    matches: tuple[object, ...] = ()
    is_untyped: bool = False
    callbacks: tuple[int, ...] = ()
    """The arguments that a library function calls."""


@query(on_cycle=None)
def of_use(program: Program, language: Language, kind: str, found: Found, is_member: bool) -> Verdict:
    """The verdict on a site that is not a call."""
    links: list[EdgeHead] = []
    is_read, is_settled = kind == _REFERENCES, False
    for referent in found.referents:
        if type(referent.target) is v.External and referent.target.form is ExternalForm.OPAQUE:
            continue
        is_settled = is_settled or not referent.possible
        if not is_read or _is_worth_citing(referent):
            links += edges.links(program, kind, referent, Reason.FLOW if referent.possible else "")
    if is_member and v.CUT in found.values:
        return Verdict(tuple(links), Reason.LIMIT.value)
    if is_settled or v.has_known(found.values):
        return Verdict(
            tuple(links), matches=program.listener.match_read(program, language, found) if is_read else ()
        )
    waits = [
        w for w in found.values if type(w) is v.Open and w.steps and w.steps[-1] not in (v.CALL, v.ELEMENT)
    ]
    reason = _reason(found.values)
    # Reading a plain variable of unknown value is not reported: no target is missing.
    matters = not is_read or is_member or reason in _GONE
    return Verdict(tuple(links), reason if matters else "", tuple(waits))


def of_call(
    program: Program,
    language: Language,
    kind: str,
    call: terms.Call,
    callee: Found,
    targets: list[CallTarget],
) -> Verdict:
    """The verdict on a call, given what it can run."""
    rules = language.rules
    only = len(targets) == 1 or _has_one_known_target(callee, targets)
    links: list[EdgeHead] = []
    places: list[tuple[int, Values]] = []
    waits: list[v.Open] = []
    callbacks: list[int] = []
    for target in targets:
        function, fits = target.function, True
        if function:
            match = signatures.match(call, function)
            places += slots.places(program, function, match)
            fits = match.fits or function.decl.unit.stub
            callbacks += (
                implicit.callback_positions(program, function, match) if function.decl.unit.stub else ()
            )
        if type(target.value) is v.ClassOfVariable:
            waits += [wait for name in rules.constructors for wait in slots.in_subclasses(target.value, name)]
        if type(target.value) is v.Open:
            waits.append(target.value)
        else:
            links += _called(program, kind, call, target, language, only or _names(callee, target), fits)
    unresolved = ""
    holders = list(filter(_is_our_variable, callee.referents))
    if not all(link.possible for link in links):
        if holders:
            read = _to_holders(program, _REFERENCES, holders)
            links += [link for link in read if all(link.target != called.target for called in links)]
    elif holders:
        # `self.handler()`, where we cannot tell which function the field holds: the edge goes to the field.
        links += _to_holders(program, kind, holders)
    elif links and program.types[language].is_static:
        unresolved = Reason.AMBIGUOUS
    elif not links or v.UnknownValue in map(type, callee.values):
        unresolved = _reason(callee.values)
    links += _to_holders(program, _REFERENCES, list(filter(_is_our_getter, callee.referents)))
    if len(rules.constructors) > 1:
        links += _further_constructors(program, language, targets, links)
    if v.CUT in callee.values:
        unresolved = Reason.LIMIT
    matches = program.listener.match_call(program, language, callee)
    # A framework's object may implement a structural interface of ours, so match such calls by name too.
    is_open = rules.structural_interfaces and all(map(_is_abstract, targets))
    is_untyped = not matches and (is_open or not v.has_known(callee.values))
    return Verdict(
        v.distinct(links),
        str(unresolved),
        tuple(waits),
        tuple(places),
        matches,
        is_untyped,
        v.distinct(callbacks),
    )


def _further_constructors(
    program: Program, language: Language, targets: list[CallTarget], known: list[EdgeHead]
) -> list[EdgeHead]:
    """A class may have a constructor that allocates, besides the one that takes the arguments."""
    return [
        link
        for target in targets
        if type(target.value) in _CLASSES
        for link in implicit.of_constructors(program, language, target.value, Reason.IMPLICIT, _INSTANTIATES)
        if all(link.target != other.target for other in known)
    ]


@query(on_cycle=Verdict())
def of_syntax(program: Program, language: Language, receivers: Values, spelled: str) -> Verdict:
    """The verdict on a site at which syntax calls a method. It is open only if some type has the method."""
    links: list[EdgeHead] = []
    waits: list[v.Open] = []
    is_open = implicit.may_be_ours(program, language, spelled)
    for receiver in map(v.certain, receivers):
        if type(receiver) is v.Open:
            waits.append(v.Open(receiver.slot, (*receiver.steps, spelled)))
        elif found := implicit.of_syntax(program, receiver, spelled):
            links += found
        else:
            waits += slots.in_subclasses(receiver, spelled)
    is_unknown = (
        is_open and spelled != v.CALL and not links and not v.has_known(tuple(map(v.certain, receivers)))
    )
    return Verdict(tuple(links), Reason.IMPLICIT.value if is_unknown else "", tuple(waits) if is_open else ())


def _has_one_known_target(callee: Found, targets: list[CallTarget]) -> bool:
    """Whether a call has one known target. Those that may flow in later do not make it merely possible."""
    is_declared = any(type(t.value) is v.Class or _is_call_member(t) for t in targets)
    known = [
        t
        for t in targets
        if not (type(t.value) is v.Open and (is_declared or (callee.referents and t.value.steps)))
    ]
    return len(set(map(_identity, known))) == 1


def _is_call_member(target: CallTarget) -> bool:
    """Whether an object is called, and a compiler would name the method that then runs."""
    unit = target.function.decl.unit if target.function and target.function.decl.term.symbol else None
    return type(target.value) is v.Object and unit is not None and unit.types.is_static and not unit.stub


def _to_holders(program: Program, kind: str, holders: list[Referent]) -> list[EdgeHead]:
    return [link for referent in holders for link in edges.links(program, kind, referent)]


def _is_abstract(target: CallTarget) -> bool:
    return target.function is not None and target.function.decl.term.abstract


def of_keyword(program: Program, targets: list[CallTarget], field: Found) -> Verdict:
    """The verdict on a keyword that names a `field` of what its call gives."""
    constructors = [each.function.decl for each in targets if each.function]
    has_constructor = any(each.term.symbol and not each.unit.stub for each in constructors)
    if has_constructor or not all(type(each.value) in _CLASSES for each in targets):
        return Verdict()
    return Verdict(tuple(_to_holders(program, _WRITES, list(filter(_is_our_variable, field.referents)))))


def of_throw(program: Program, thrown: Values) -> Verdict:
    """The verdict on a site that throws these objects or classes."""
    thrown = tuple([value for value in thrown if not v.is_null(value)])
    classes = [
        one
        for value in generics.classes(generics.instances(program, thrown, ()))
        for one in _definitions(program, value)
    ]
    return Verdict(tuple([link for one in classes for link in edges.links(program, RAISES, Referent(one))]))


def _called(
    program: Program,
    kind: str,
    call: terms.Call,
    target: CallTarget,
    language: Language,
    sure: bool,
    fits: bool,
) -> list[EdgeHead]:
    value, function, possible = target.value, target.function, target.possible or not sure
    reason = Reason.FLOW if possible else "" if fits else Reason.ARGUMENT_MISMATCH
    is_class = type(value) in _CLASSES
    if kind == _CALLS and type(value) is not v.SuperValue:
        if call.construct or (is_class and language.rules.calling_constructs):
            kind = _INSTANTIATES
        elif is_class:
            kind = _REFERENCES
    links: list[EdgeHead] = []
    if function is not None and function.decl.term.symbol:
        if not is_class:
            return edges.links(program, kind, Referent(function.decl, function.receiver, possible), reason)
        if not function.decl.unit.stub:
            links = edges.links(program, kind, Referent(function.decl, None, possible), reason, implied=True)
    if is_class and sure and target.possible and program.types[language].is_static:
        # The edge to the class stays exact even if we cannot tell which constructor runs.
        possible, reason = False, ""
    for definition in _definitions(program, value):
        links += edges.links(program, kind, Referent(definition, None, possible), reason)
    return links


def _definitions(program: Program, value: v.Value) -> list[Decl[terms.Declaration] | v.External]:
    """What a call is said to call, when no function with a name runs."""
    if type(value) is v.External:
        return [] if value.form is ExternalForm.OPAQUE else [value]
    if (type(value) is v.Class or type(value) is v.AliasValue) and value.decl.term.symbol:
        return [value.decl]
    if type(value) is v.Class or type(value) is v.SuperValue:
        # An anonymous class stands for what it extends, and so does a base with no constructor.
        meant = tuple([base.value for base in mro.direct_bases(program, value.decl)[:1]])
    elif type(value) is v.ClassOfVariable:
        meant = generics.bounds(program, v.TypeVariable(value.decl))
    else:
        return []
    ours = [one.decl for one in meant if type(one) is v.Object and one.decl.term.symbol]
    return [*ours, *[one for one in meant if type(one) is v.External]]


def is_nameless(value: v.Value) -> bool:
    """Whether a value is a class that is no use to name: an anonymous or a built-in one."""
    return type(value) is v.Class and not (value.decl.term.symbol and _is_worth_citing(Referent(value.decl)))


def _identity(target: CallTarget) -> object:
    value = target.value
    return (
        (value.decl.unit, value.decl.term.symbol or value) if isinstance(value, Callable | v.Class) else value
    )


def _names(callee: Found, target: CallTarget) -> bool:
    """Whether the callee names a target, rather than being a variable that holds it among others."""
    named = target.value if type(target.value) is v.External else getattr(target.value, "decl", None)
    return any(referent.target == named for referent in callee.referents)


def _is_our_variable(referent: Referent) -> bool:
    target = referent.target
    return isinstance(target, Decl) and type(target.term) is terms.Variable and not target.unit.stub


def _is_our_getter(referent: Referent) -> bool:
    target = referent.target
    return isinstance(target, Decl) and getattr(target.term, "getter", False) and not target.unit.stub


def _is_worth_citing(referent: Referent) -> bool:
    """Whether a read gives an edge. Reading a built-in, or the `os` of `os.path`, does not."""
    target = referent.target
    if isinstance(target, Decl):
        return not (target.unit.stub and target.unit.facts.module in ("", target.unit.rules.prelude))
    return type(target) is v.External and target.form is not ExternalForm.MODULE


def _reason(values: Values) -> str:
    for value in values:
        if type(value) is v.UnknownValue:
            return str(value.reason)
        if type(value) is v.External and value.form is ExternalForm.OPAQUE:
            return str(Reason.EXTERNAL_RESULT)
        if type(value) is Callable or (type(value) is v.Object and not v.is_null(value)):
            return str(Reason.FUNCTION_VALUE)
        if type(value) is v.Open and value.slot.endswith(")"):
            return str(Reason.UNTYPED_PARAMETER)
    return str(Reason.UNKNOWN_TYPE)
