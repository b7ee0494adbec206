"""Choices: a name that several scopes or implicit receivers may supply, of which the nearest that suits wins.

In `with(builder) { add(1) }`, `add` is the builder's if it has one that takes a number, and otherwise that
of the class around. A receiver that we cannot see into is passed over for a declaration further out.
"""

from __future__ import annotations

from enum import IntEnum, auto

from codegraph.model import Reason
from codegraph.plugin import terms
from codegraph.plugin.terms import Ref
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.values import Fit, Found
from codegraph.resolve.infer import calls, evaluation, names

_UNDEFINED = Found((v.UnknownValue(Reason.UNDEFINED_NAME),))


class _Rank(IntEnum):
    """How good a meaning is. The lowest wins, and of equals the nearest."""

    SURE = auto()
    DOUBTFUL = auto()
    """Declared, but the receiver may not fit it, or the variable may hold no function."""
    IMPORTED = auto()
    """An outside name that is imported. We cannot tell whether it takes the arguments."""
    UNSEEN = auto()
    """What an outside or unknown receiver, or a wildcard import, may have."""
    MISFIT = auto()
    ABSENT = auto()


def decide(frame: Frame, term: terms.Choice) -> tuple[Ref, Found]:
    """The option that a choice stands for, and what it means."""
    best, meant = _Rank.ABSENT, (term.options[-1], _UNDEFINED)
    for option in term.options:
        written = frame.unit.terms[option]
        if type(written) is terms.Member and all(
            map(names.is_absent, evaluation.evaluate(frame, written.base))
        ):
            continue
        is_extensible = type(written) is terms.Member and written.extensions
        for found in (
            evaluation.member_candidates(frame, written)
            if is_extensible
            else [evaluation.resolve_term(frame, option)]
        ):
            rank = _rank(frame, found, term.call, is_looked_up=type(written) in (terms.Name, terms.Member))
            # With no arguments that it may fail to take, an imported name hides all further ones.
            if rank is _Rank.SURE or (rank is _Rank.IMPORTED and not term.call):
                return option, found
            if rank < best:
                best, meant = rank, (option, found)
    return meant


def meant(frame: Frame, ref: Ref) -> Ref:
    """The option that a term stands for, if it is a choice; otherwise the term itself."""
    term = frame.unit.terms[ref]
    return decide(frame, term)[0] if type(term) is terms.Choice else ref


def _rank(frame: Frame, found: Found, call: Ref, *, is_looked_up: bool) -> _Rank:
    # A type that lacks a member may leave a slot open for those of its subclasses.
    held = [each for each in found.values if not (is_looked_up and type(each) is v.Open)]
    if not found.referents and all(map(names.is_absent, held)):
        return _Rank.ABSENT
    if found.guess or (is_looked_up and not found.referents and not found.bindings):
        return _Rank.UNSEEN
    if found.referents and all(type(each.target) is v.External for each in found.referents):
        return _Rank.IMPORTED
    fit = calls.takes(frame, frame.unit.terms[call], found) if call else Fit.YES
    if fit is Fit.NO:
        return _Rank.MISFIT
    is_possible = bool(found.referents) and all(each.possible for each in found.referents)
    return _Rank.DOUBTFUL if is_possible or fit is Fit.MAYBE else _Rank.SURE
