"""Findings whose router, path or handler is a parameter, read once for each caller that supplies it."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple, replace

from codegraph.limits import MAX_FORWARDING_CALLERS, MAX_PASSING_DEPTH, MAX_PASSING_VARIANTS, MAX_TEXT_CHOICES
from codegraph.plugin.findings import (
    Claim,
    Datum,
    Effect,
    Finding,
    Mount,
    Pass,
    Passed,
    Query,
    Template,
    merged,
)

Passes: TypeAlias = Callable[[Sequence[Passed]], Sequence[Finding]]
"""Gives the `Pass` findings that fill some parameters of one receiver, in the order of the source."""

SELF = -1
"""The position of the object that a method is called on."""

_OMITTED = Datum(text=(None,))


class Variant(NamedTuple):
    """A claim with no `Passed` left. `trail` has the calls that lead to it, outermost first, then its site.

    `cited` is the one among them that settles what the claim is about: the handler, or an effect's text.
    `stores` are the fields of literals that it has taken values from.
    """

    claim: Claim
    trail: tuple[Finding, ...]
    cited: Finding
    stores: tuple[Finding, ...] = ()

    @property
    def finding(self) -> Finding:
        """The finding that it is a variant of."""
        return self.trail[-1]


def needs(value: object, *, fallbacks: bool = True) -> list[Passed]:
    """Every `Passed` in a claim, or in a part of one; with `fallbacks`, those in their `otherwise` too."""
    if type(value) is Passed:
        return [value, *needs(value.otherwise)] if fallbacks else [value]
    found: list[Passed] = []
    for part in value if type(value) is tuple else astuple(value) if isinstance(value, Struct) else ():
        if part and type(part) is not str:
            found += needs(part, fallbacks=fallbacks)
    return found


def likely_needs(value: object) -> Iterator[Passed]:
    """Those that `variants` as a rule asks about. For a field that its class sets, it starts with that."""
    for passed in needs(value, fallbacks=False):
        yield from (
            likely_needs(passed.otherwise) if passed.position == SELF and passed.otherwise else [passed]
        )


def reads_text_alone(claim: Claim) -> bool:
    """Whether a claim takes from its callers neither objects nor the text of each branch."""
    return type(claim) is Effect and claim.kind != "request"


def is_parameter(name: str) -> bool:
    """Whether an object's name is the `Passed.name` of a parameter that nobody fills."""
    return re.search(r"\(\d+\)$", name) is not None


def argument(call: Finding, passed: Passed) -> Datum:
    """What a `Pass` finding hands over for a parameter."""
    assert type(call.claim) is Pass
    return call.claim.arguments.get(passed.name, _OMITTED)


def bounded(given: Sequence[Datum]) -> Sequence[Datum]:
    """What callers give for one parameter. If too many hand on fields, those are not followed further."""
    own = [list(filter(_is_field, needs(datum, fallbacks=False))) for datum in given]
    if len({each.receiver for fields in own for each in fields}) <= MAX_FORWARDING_CALLERS:
        return given
    return [_as_shared(datum, _Filler(fields)) for datum, fields in zip(given, own, strict=True)]


def _is_field(passed: Passed) -> bool:
    """Whether it is a field of the caller's own object, or lies deep within one of its parameters."""
    return passed.position == SELF or len(passed.steps) > 1


def _as_shared(datum: Datum, filler: _Filler) -> Datum:
    return replace(filler.datum(datum), choices=tuple(map(filler.text, datum.choices)))


def variants(finding: Finding, passes: Passes, mounted: frozenset[str] = frozenset()) -> list[Variant]:
    """The finding as each chain of callers makes it.

    A parameter that nobody fills stands for itself. So does one in `mounted`, which a framework fills.
    """
    if not needs(finding.claim):
        return [Variant(finding.claim, (finding,), finding)]
    held = functools.cache(lambda text: _count_held(replace(finding, claim=Effect("", text)), passes))
    return _variants(finding, passes, mounted, lambda field, claim: _is_shared(field, claim, held))


def _variants(
    finding: Finding, passes: Passes, mounted: frozenset[str], is_shared: Callable[[Passed, Claim], bool]
) -> list[Variant]:
    done: list[Variant] = []
    pending = [(Variant(finding.claim, (finding,), finding), frozenset[str]())]
    unfilled = functools.cache(functools.partial(needs, fallbacks=False))
    while pending:
        variant, entered = pending.pop()
        open_ = unfilled(variant.claim)
        if not open_:
            done.append(variant)
            continue
        if shared := [each for each in open_ if each.position == SELF and is_shared(each, variant.claim)]:
            pending.append((variant._replace(claim=_filled(variant.claim, _Filler(shared[:1]))), entered))
            continue
        receiver = open_[0].receiver
        own = [passed for passed in open_ if passed.receiver == receiver]
        may_grow = len(entered) < MAX_PASSING_DEPTH and len(done) + len(pending) < MAX_PASSING_VARIANTS
        calls = passes(own) if may_grow and receiver not in entered else ()
        calls = _of_same_record(variant, calls)
        if not calls or any(passed.name in mounted for passed in own):
            # With no caller to say which object it is, a generic method has no effect of its own.
            filler = _Filler(own, {passed: _OMITTED for passed in own if passed.position == SELF})
            pending.append((variant._replace(claim=_filled(variant.claim, filler)), entered))
        within = entered | {receiver}
        pending += [(each, within) for each in _called(variant, own, calls[::-1])]
    return done


def _is_shared(field: Passed, claim: Claim, count_held: Callable[[Template], int]) -> bool:
    """Whether a field of a method's own object is better read without asking who calls the method.

    So it is if all objects hold the same there, or if the method supplies the telling part of the text, as
    in `self.base_url + "/users"`. Otherwise the method is generic, and each caller has its own effect.
    """
    if not isinstance(claim, Effect | Query):
        return bool(field.steps)
    held = count_held(field.otherwise)
    has_own_words = any(type(part) is str and re.search(r"\w", part) for part in claim.text)
    return held == 1 or (held > 1 and has_own_words)


def _count_held(field: Finding, passes: Passes) -> int:
    """The texts that a field holds in any object. Fields that it is made from are read the same way."""
    claims = [each.claim for each in _variants(field, passes, frozenset(), lambda *_: True)]
    return len({claim.text for claim in claims if type(claim) is Effect and any(claim.text)})


def _of_same_record(variant: Variant, calls: Sequence[Finding]) -> Sequence[Finding]:
    """Once one field is taken from a literal, no other literal supplies the other fields of that type."""
    if not (chosen := dict(filter(None, map(_record, variant.stores)))):
        return calls
    return [c for c in calls if not (own := _record(c)) or chosen.get(own[0], own[1]) == own[1]]


def _record(store: Finding) -> tuple[str, tuple[str, int]] | None:
    """The type and the literal that a store belongs to."""
    assert type(store.claim) is Pass
    receiver, record = store.claim.receiver, store.claim.record
    return (receiver.rpartition(".")[0], (store.file, record)) if record else None


def _called(variant: Variant, own: list[Passed], calls: Sequence[Finding]) -> Iterator[Variant]:
    """The variant as each call makes it. Most calls of a much used function give the same as another."""
    receiver, claims = own[0].receiver, functools.cache(functools.partial(_claims, variant.claim, own))
    is_inline = isinstance(variant.claim, Effect | Query) and "::" not in receiver
    is_used = is_inline or f"{variant.trail[0].owner}.".startswith(f"{receiver}.")
    for call in calls:
        for claim, settles in claims(*[argument(call, passed) for passed in own]):
            if is_used:
                yield Variant(
                    claim, (call, *variant.trail), call if settles else variant.cited, variant.stores
                )
            else:
                # A field, or a constructor's parameter: the value is kept, and this call is not what uses it.
                yield variant._replace(claim=claim, stores=(*variant.stores, call))


def _claims(claim: Claim, own: list[Passed], *arguments: Datum) -> list[tuple[Claim, bool]]:
    """The claim with these arguments, and whether they settle what it is about.

    A URL, a prefix or a model is followed along each branch.
    """
    given = dict(zip(own, arguments, strict=True))
    handler = getattr(claim, "handler", None)
    text = claim.prefix if type(claim) is Mount else getattr(claim, "text", ())
    subject = [p for p in needs(handler or text, fallbacks=False) if p in given]
    is_request = getattr(claim, "kind", "") == "request"
    if is_request:
        # An id that starts as null is filled before it goes into a URL.
        given |= {passed: _OMITTED for passed in subject if not (passed.steps or given[passed].text)}
    branches = [given]
    for passed in subject if isinstance(claim, Query | Mount) or is_request else ():
        choices = given[passed].choices
        if len(choices) > (type(claim) is Mount) and len(choices) * len(branches) <= MAX_TEXT_CHOICES:
            branches = [branch | {passed: Datum(text=text)} for branch in branches for text in choices]
    return [
        (
            _filled(claim, _Filler(own, branch)),
            any((handler and branch[p].actor) or _supplies(branch[p].text, is_request) for p in subject),
        )
        for branch in branches
    ]


def _supplies(text: Template, is_request: bool) -> bool:
    """A caller that only hands on an id of its own does not choose the URL."""
    return any(type(part) is str for part in text) if is_request else any(text)


class _Filler(NamedTuple):
    """Puts what is `given` in place of some parameters. With nothing given, each stands for itself."""

    parameters: Sequence[Passed]
    given: Mapping[Passed, Datum] = {}

    def datum(self, datum: Datum) -> Datum:
        objects: list[str | Passed] = []
        actor = datum.actor
        for each in datum.objects:
            if type(each) is not Passed or each not in self.parameters:
                objects.append(each)
            elif each in self.given:
                objects += self.given[each].objects
                actor = self.given[each].actor or actor
            else:
                objects.append(each.name)
        return Datum(tuple(objects), self.text(datum.text), actor)

    def text(self, text: Template) -> Template:
        parts: list[str | Passed | None] = []
        for part in text:
            if type(part) is not Passed or part not in self.parameters:
                parts.append(part)
            elif part not in self.given:
                parts += part.otherwise or (None,)
            else:
                parts += self.given[part].text or ((None,) if part.position == SELF else part.otherwise)
        return merged(parts)


def _filled(value: Any, filler: _Filler) -> Any:
    """A claim, or a part of one, with some of its parameters filled."""
    if type(value) is Datum:
        return filler.datum(value)
    if isinstance(value, Claim):
        return type(value)(*[_filled(part, filler) for part in astuple(value)])
    if type(value) is not tuple:
        return value
    if any(isinstance(part, tuple | Datum) for part in value):
        return tuple([_filled(part, filler) for part in value])
    return filler.text(value)
