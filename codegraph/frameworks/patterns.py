"""Matching by segments: a pattern against a URL, and one pattern against another.

`codegraph.plugin.urls` describes the notation. An unknown part, `{?}`, may stand for any segments, but
only in a pattern that has some literal text. Otherwise it would match every URL.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from enum import IntEnum
from fnmatch import fnmatchcase
from typing import NamedTuple

from codegraph.frameworks.urls import RequestPath
from codegraph.limits import MAX_OPTIONAL_PARTS
from codegraph.plugin.findings import UNKNOWN_TEXT
from codegraph.plugin.urls import CASELESS, OPTIONAL, PARAMETER, REST

_TOKEN = re.compile(r"\{(~?)(?:\[((?:\\.|[^\]\\])+)\])?\}")
_WILDCARD = re.compile(f"({re.escape(REST)}|{re.escape(UNKNOWN_TEXT)})")
_INNERMOST_OPTIONAL = re.compile(r"\{\(\}((?:(?!\{\(\}).)*?)\{\)\}")
_PLACEHOLDER = re.compile(r"\{.*\}|<.*>|:\w+")
"""A whole segment of a URL that stands for some value, as in `/users/{id}`."""


class Specificity(IntEnum):
    """How closely a segment describes what it matches."""

    UNKNOWN = 0
    REST = 1
    PARAMETER = 2
    CONSTRAINED = 3
    LITERAL = 4


class Segment(NamedTuple):
    """`text` is a literal, or else a glob. If it has one parameter, `allowed` may restrict that."""

    specificity: Specificity
    text: str = "*"
    allowed: re.Pattern[str] | None = None
    is_exact: bool = True

    @property
    def is_wildcard(self) -> bool:
        return self.specificity <= Specificity.REST


class PathMatch(NamedTuple):
    """Of two matches of one URL, the greater is the more specific.

    It `is_sure` if nothing unknown or unchecked stands in its way, and `is_guess` if an unknown part of
    the pattern had to stand for some of the URL.
    """

    has_same_ending: bool
    specificity: tuple[int, ...]
    is_sure: bool
    is_guess: bool


def alternatives(pattern: str) -> list[str]:
    """The pattern with and without each optional part. Past the limit, further ones are required."""
    found = [pattern]
    for _ in range(MAX_OPTIONAL_PARTS):
        found = [_INNERMOST_OPTIONAL.sub(kept, each, 1) for each in found for kept in (r"\1", "")]
        found = list(dict.fromkeys(found))
    return list(dict.fromkeys([each.replace(OPTIONAL[0], "").replace(OPTIONAL[1], "") for each in found]))


@functools.lru_cache(maxsize=2**14)
def segments(pattern: str) -> tuple[Segment, ...]:
    """The segments of a pattern that has no optional parts."""
    found = tuple(
        [segment for text in pattern.removeprefix(CASELESS).split("/") if text for segment in _split(text)]
    )
    if any(segment.specificity is Specificity.LITERAL or segment.text != "*" for segment in found):
        return found
    return tuple([segment for segment in found if segment.specificity is not Specificity.UNKNOWN])


@functools.lru_cache(maxsize=2**14)
def literals(pattern: str) -> frozenset[str]:
    """The segments that hold no parameter."""
    return frozenset([each.text for each in segments(pattern) if each.specificity is Specificity.LITERAL])


def match(pattern: str, url: RequestPath) -> PathMatch | None:
    """How a pattern matches a URL. If the URL's start is unknown, a literal must match."""
    own = segments(pattern)
    given = tuple(map(str.lower, url.segments)) if pattern.startswith(CASELESS) else url.segments
    for skipped in range(len(own) if url.has_base else 1):
        used = _aligned(own[skipped:], given)
        levels = [segment.specificity for segment in used or ()]
        if used is None or (url.has_base and Specificity.LITERAL not in levels):
            continue
        same_ending = url.ends_in_slash in (None, _ends_in_slash(pattern))
        same_ending = same_ending or pattern.endswith((REST, UNKNOWN_TEXT))
        is_sure = same_ending and not url.has_base and _is_exact(pattern)
        is_guess = Specificity.UNKNOWN in levels
        # A pattern that is spent beats one whose wildcard matched nothing.
        end = Specificity.REST if own and own[-1].is_wildcard else Specificity.LITERAL
        end = Specificity.UNKNOWN if UNKNOWN_TEXT in pattern else end
        return PathMatch(same_ending, (*levels, end, -skipped), is_sure, is_guess)
    return None


def covers(wider: str, narrower: str, *, as_prefix: bool = False) -> bool:
    """Whether one pattern matches all the URLs of another; `as_prefix`, their start. Slashes aside."""
    outer, inner = segments(wider), segments(narrower)
    for depth, segment in enumerate(outer):
        if segment.is_wildcard:
            after = outer[depth + 1 :]
            tail = inner[max(depth, len(inner) - len(after)) :]
            return len(tail) == len(after) and all(map(_covers, after, tail))
        if depth >= len(inner) or not _covers(segment, inner[depth], outer[depth + 1 :]):
            return False
    return as_prefix or len(outer) == len(inner)


def shadows(earlier: str, later: str) -> bool:
    """Whether `earlier` is sure to take every URL of `later`."""
    same_ending = earlier.endswith(REST) or _ends_in_slash(earlier) == _ends_in_slash(later)
    return same_ending and _is_exact(earlier) and UNKNOWN_TEXT not in later and covers(earlier, later)


def _ends_in_slash(pattern: str) -> bool:
    return pattern.endswith("/") and pattern.removeprefix(CASELESS) != "/"


def _is_exact(pattern: str) -> bool:
    return UNKNOWN_TEXT not in pattern and all(segment.is_exact for segment in segments(pattern))


def _split(text: str) -> Iterator[Segment]:
    """A wildcard may share a segment with text. `a{*}b` is taken as `a*`, any segments, and `*b`."""
    first, *rest = _WILDCARD.split(text)
    if not rest:
        yield _segment(text)
        return
    if first and rest[-1]:
        yield _segment(_WILDCARD.sub(PARAMETER, text))._replace(is_exact=False)
        return
    wildcard = Segment(Specificity.UNKNOWN if UNKNOWN_TEXT in rest else Specificity.REST)
    yield from [_segment(first + PARAMETER)] if first else []
    yield wildcard
    yield from [_segment(PARAMETER + rest[-1])] if rest[-1] else []


def _segment(text: str) -> Segment:
    parts = _TOKEN.split(text)
    if len(parts) == 1:
        return Segment(Specificity.LITERAL, text)
    texts, marks, classes = parts[::3], parts[1::3], parts[2::3]
    glob = re.sub(r"\*+", "*", "*".join([re.sub(r"[\[?*]", r"[\g<0>]", each) for each in texts]))
    allowed = None
    if len(classes) == 1 and classes[0]:
        allowed = re.compile(f"{re.escape(texts[0])}[{classes[0]}]+{re.escape(texts[1])}")
    is_exact = not any(marks) and (allowed is not None or not any(classes))
    is_plain = glob == "*" and not any(classes)
    return Segment(Specificity.PARAMETER if is_plain else Specificity.CONSTRAINED, glob, allowed, is_exact)


def _aligned(own: tuple[Segment, ...], given: tuple[str, ...]) -> list[Segment] | None:
    """For each of a URL's segments, the one that takes it. As in a glob, only the last wildcard retries."""
    used: list[Segment] = []
    position, retry = 0, None
    while len(used) < len(given):
        if position < len(own) and own[position].is_wildcard:
            retry, position = (position, len(used)), position + 1
        elif position < len(own) and _takes(own[position], given[len(used)]):
            used.append(own[position])
            position += 1
        elif retry:
            wildcard, taken = retry
            used[taken:] = [own[wildcard]]
            retry, position = (wildcard, taken + 1), wildcard + 1
        else:
            return None
    return used if all(segment.is_wildcard for segment in own[position:]) else None


def _takes(segment: Segment, given: str) -> bool:
    if segment.specificity is Specificity.LITERAL:
        # An unknown end of a segment is as a rule a query string, or nothing.
        return segment.text == given.removesuffix(UNKNOWN_TEXT)
    if _PLACEHOLDER.fullmatch(given) and segment.text == "*":
        return True
    if segment.allowed and UNKNOWN_TEXT not in given:
        return bool(segment.allowed.fullmatch(given))
    return fnmatchcase(given, segment.text)


def _covers(outer: Segment, inner: Segment, following: tuple[Segment, ...] = ()) -> bool:
    if inner.specificity is Specificity.LITERAL:
        return _takes(outer, inner.text)
    if inner.is_wildcard and not (following and following[0].is_wildcard):
        return False
    return outer == inner or (outer.text == "*" and outer.allowed is None)
