"""Findings whose router, path or handler is a parameter, read once for each caller that supplies it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

from codegraph.limits import MAX_PASSING_DEPTH, MAX_PASSING_VARIANTS
from codegraph.plugin.findings import Claim, Datum, Finding, Pass, Passed, Template, merged

Passes: TypeAlias = Mapping[str, Sequence[Finding]]
"""The `Pass` findings of each receiver, in the order of the source."""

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


def needs(value: object) -> Iterator[Passed]:
    """Every `Passed` in a claim, or in a part of one."""
    if type(value) is Passed:
        yield value
    elif isinstance(value, tuple | Struct):
        for part in filter(None, value if isinstance(value, tuple) else astuple(value)):
            if type(part) is not str:
                yield from needs(part)


def argument(call: Finding, position: int) -> Datum:
    """What a `Pass` finding hands over at a position."""
    assert type(call.claim) is Pass
    return call.claim.arguments[position] if position < len(call.claim.arguments) else _OMITTED


def variants(finding: Finding, passes: Passes, mounted: frozenset[str] = frozenset()) -> list[Variant]:
    """The finding as each chain of callers makes it.

    A parameter that nobody fills stands for itself. So does one in `mounted`, which a framework fills.
    """
    done: list[Variant] = []
    pending = [(Variant(finding.claim, (finding,), finding), frozenset[str]())]
    while pending:
        variant, entered = pending.pop()
        open_ = list(needs(variant.claim))
        if not open_:
            done.append(variant)
            continue
        receiver = open_[0].receiver
        may_grow = len(entered) < MAX_PASSING_DEPTH and len(done) + len(pending) < MAX_PASSING_VARIANTS
        calls = passes.get(receiver, ()) if may_grow and receiver not in entered else ()
        calls = _of_same_record(variant, calls)
        if not calls or any(passed.name in mounted for passed in open_ if passed.receiver == receiver):
            pending.append((variant._replace(claim=_filled(variant.claim, receiver, None)), entered))
        pending += [(_called(variant, receiver, call), entered | {receiver}) for call in reversed(calls)]
    return done


def _of_same_record(variant: Variant, calls: Sequence[Finding]) -> Sequence[Finding]:
    """Once one field is taken from a literal, no other literal supplies the other fields of that type."""
    chosen = dict(filter(None, map(_record, variant.stores)))
    return [c for c in calls if not (own := _record(c)) or chosen.get(own[0], own[1]) == own[1]]


def _record(store: Finding) -> tuple[str, tuple[str, int]] | None:
    """The type and the literal that a store belongs to."""
    assert type(store.claim) is Pass
    receiver, record = store.claim.receiver, store.claim.record
    return (receiver.rpartition(".")[0], (store.file, record)) if record else None


def _called(variant: Variant, receiver: str, call: Finding) -> Variant:
    claim = _filled(variant.claim, receiver, call)
    if not f"{variant.trail[0].owner}.".startswith(f"{receiver}."):
        # A field, or a constructor's parameter: the value is kept, and this call is not what uses it.
        return variant._replace(claim=claim, stores=(*variant.stores, call))
    handler = getattr(variant.claim, "handler", None)
    subject = handler or getattr(variant.claim, "text", ())
    given = [argument(call, passed.position) for passed in needs(subject) if passed.receiver == receiver]
    settles = any((handler and datum.actor) or any(datum.text) for datum in given)
    return Variant(claim, (call, *variant.trail), call if settles else variant.cited, variant.stores)


def _filled(value: Any, receiver: str, call: Finding | None) -> Any:
    """`value` with the arguments of `call` in place of the receiver's parameters."""
    if type(value) is Datum:
        return _filled_datum(value, receiver, call)
    if isinstance(value, Claim):
        return type(value)(*[_filled(part, receiver, call) for part in astuple(value)])
    if type(value) is not tuple:
        return value
    if any(isinstance(part, tuple | Datum) for part in value):
        return tuple([_filled(part, receiver, call) for part in value])
    return _filled_text(value, receiver, call)


def _filled_datum(datum: Datum, receiver: str, call: Finding | None) -> Datum:
    objects: list[str | Passed] = []
    actor = datum.actor
    for each in datum.objects:
        if type(each) is not Passed or each.receiver != receiver:
            objects.append(each)
        elif call is None:
            objects.append(each.name)
        else:
            given = argument(call, each.position)
            objects += given.objects
            actor = given.actor or actor
    return Datum(tuple(objects), _filled_text(datum.text, receiver, call), actor)


def _filled_text(text: Template, receiver: str, call: Finding | None) -> Template:
    parts: list[str | Passed | None] = []
    for part in text:
        if type(part) is Passed and part.receiver == receiver:
            parts += argument(call, part.position).text if call else (None,)
        else:
            parts.append(part)
    return merged(parts)
