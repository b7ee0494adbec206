"""Paths of routes and URLs of requests: how they are composed, and which match.

Paths keep their framework's spelling of parameters. Matching goes by segments, and ignores a trailing
slash and every constraint but `int`, so no pattern from a repository is ever run.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Collection
from enum import IntEnum
from fnmatch import fnmatchcase
from typing import NamedTuple

from codegraph.plugin.findings import UNKNOWN_TEXT

ANY_METHOD = "ANY"

_SEGMENT = re.compile(r"(?:\{(?:[^{}]|\{[^{}]*\})*\}|<[^<>]*>|[^/])+")
_PARAMETER = re.compile(r"\{(?:[^{}]|\{[^{}]*\})*\}|<[^<>]*>|:\w+(?:\([^()]*\))?[?*+]?|\*+\w*|\+$")
_TAKES_THE_REST = re.compile(r"\*+\w*|\+|:\w+[*+]|<path:.*>|\{(?:\*.*|.*\.\.\.|.*:path|.*:\.[*+]|\?)\}")
_ORIGIN = re.compile(r"(?:(?:[a-zA-Z][\w+.-]*|\{\?\}):)?//(?:[^/@]*@)?([^/:]*)[^/]*")
_PRIVATE_HOST = re.compile(
    r"[^.]*|[\d.]+|.*\{\?\}.*|(?:.*\.)?(?:localhost|local|internal|test|svc|example(?:\.com|\.org|\.net)?)"
)


class _Fit(IntEnum):
    """How closely a segment of a path describes what it matches."""

    REST = 0
    PARAMETER = 1
    LITERAL = 2


class _Segment(NamedTuple):
    fit: _Fit
    pattern: str
    is_optional: bool = False
    is_number: bool = False


class Target(NamedTuple):
    """The path that a request asks for. If it `has_base`, an unknown start may hold further segments."""

    segments: tuple[str, ...]
    has_base: bool = False


def joined(*parts: str) -> str:
    """One slash before and between the parts that are not empty. The last keeps its trailing slash."""
    path = ""
    for part in filter(None, parts):
        path = f"{path.rstrip('/')}/{part.lstrip('/')}"
    return path


def is_under(path: str, prefix: str) -> bool:
    """Whether a route's path lies at or below the path for which a middleware is registered."""
    own = _segments(path)
    for depth, segment in enumerate(_segments(prefix)):
        if segment.fit is _Fit.REST:
            return True
        if depth >= len(own) or (segment.fit is _Fit.LITERAL and segment != own[depth]):
            return False
    return True


def covers(pattern: str, path: str) -> bool:
    """Whether a pattern matches all the URLs of a route's path."""
    wanted = _segments(pattern)
    is_open = any(segment.fit is _Fit.REST for segment in wanted)
    return is_under(path, pattern) and (is_open or len(wanted) == len(_segments(path)))


def target(url: str, hosts: Collection[str] | None = None) -> Target | None:
    """What a URL asks for. None if it says nothing, or names a public host that is not among `hosts`."""
    has_base = False
    if origin := _ORIGIN.match(url):
        host, url = origin[1].lower(), url[origin.end() :]
        if hosts is not None and host not in hosts and not _PRIVATE_HOST.fullmatch(host):
            return None
    elif url.startswith(UNKNOWN_TEXT):
        url, has_base = url.removeprefix(UNKNOWN_TEXT), True
    path = re.split(r"(?<!\{)[?#]", url, maxsplit=1)[0]
    segments = tuple([segment for segment in path.split("/") if segment not in ("", ".")])
    is_telling = any(segment != UNKNOWN_TEXT for segment in segments) or not (segments or has_base)
    return Target(segments, has_base) if is_telling and (url or origin) else None


def closeness(path: str, wanted: Target) -> tuple[int, ...] | None:
    """None if a route's path does not match. Of two that do, the one that is more literal is greater."""
    segments = _segments(path)
    for skipped in range(len(segments) if wanted.has_base else 1):
        fits = _fits(segments[skipped:], wanted.segments)
        if fits is not None and (not wanted.has_base or _Fit.LITERAL in fits):
            return (*fits, _Fit.LITERAL, -skipped)
    return None


@functools.lru_cache(maxsize=2**14)
def literals(path: str) -> frozenset[str]:
    """The segments of a route's path that are no pattern."""
    return frozenset([segment.pattern for segment in _segments(path) if segment.fit is _Fit.LITERAL])


def allows(method: str, wanted: str) -> bool:
    """Whether a route's method serves a request's. An unknown or absent one may be any."""
    return method in (wanted, ANY_METHOD) or not wanted or UNKNOWN_TEXT in method + wanted


def _fits(segments: tuple[_Segment, ...], given: tuple[str, ...]) -> list[int] | None:
    fits: list[int] = []
    for depth, segment in enumerate(segments):
        if segment.fit is _Fit.REST:
            # What follows it in the path must end the URL.
            after = segments[depth + 1 :]
            start = len(given) - len(after)
            tail = _fits(after, given[start:]) if start >= depth else None
            return None if tail is None else [*fits, _Fit.REST, *tail]
        if depth >= len(given):
            return fits if all(rest.is_optional for rest in segments[depth:]) else None
        if not _matches(segment, given[depth]):
            return None
        fits.append(segment.fit)
    return fits if len(given) == len(segments) else None


def _matches(segment: _Segment, given: str) -> bool:
    if segment.fit is _Fit.LITERAL:
        # An unknown end of a segment is as a rule a query string, or nothing.
        return segment.pattern == given.removesuffix(UNKNOWN_TEXT)
    if segment.is_number:
        return given.isdecimal() or bool(_PARAMETER.fullmatch(given))
    return given == UNKNOWN_TEXT or fnmatchcase(given, segment.pattern)


@functools.lru_cache(maxsize=2**14)
def _segments(path: str) -> tuple[_Segment, ...]:
    return tuple([_segment(text) for text in _SEGMENT.findall(path) if text != "{$}"])


@functools.lru_cache(maxsize=2**14)
def _segment(text: str) -> _Segment:
    if _TAKES_THE_REST.fullmatch(text):
        return _Segment(_Fit.REST, "*")
    literals = _PARAMETER.split(text)
    if len(literals) == 1:
        return _Segment(_Fit.LITERAL, text)
    pattern = "*".join([re.sub(r"[\[?]", r"[\g<0>]", literal) for literal in literals])
    is_number = pattern == "*" and (text.startswith("<int:") or text.endswith(":int}"))
    return _Segment(_Fit.PARAMETER, pattern, text.startswith(":") and text.endswith("?"), is_number)
