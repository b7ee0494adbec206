"""The URL and the method of a request, as far as they are known."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import NamedTuple

from codegraph.plugin.findings import ANY_METHOD, RPC, UNKNOWN_TEXT

_ORIGIN = re.compile(r"(?:(?:[a-zA-Z][\w+.-]*|\{\?\}):)?//(?:[^/@]*@)?([^/:]*)[^/]*")
_PRIVATE_HOST = re.compile(
    r"[^.]*|[\d.]+|.*\{\?\}.*|(?:.*\.)?(?:localhost|local|internal|test|svc|example(?:\.com|\.org|\.net)?)"
)


class RequestPath(NamedTuple):
    """The path that a request asks for. If it `has_base`, an unknown start may hold further segments."""

    segments: tuple[str, ...]
    has_base: bool = False
    ends_in_slash: bool | None = False


def request_path(url: str, hosts: Collection[str] | None = None) -> RequestPath | None:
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
    ends_in_slash = None if path.endswith(UNKNOWN_TEXT) else bool(segments) and path.endswith("/")
    return RequestPath(segments, has_base, ends_in_slash) if is_telling and (url or origin) else None


def allows(method: str, wanted: str) -> bool:
    """Whether a route's method serves a request's. An unknown or absent one may be any.

    An RPC travels as a POST, but a call through a stub is meant for no plain route.
    """
    if RPC in (method, wanted):
        return method == RPC and wanted in (RPC, "POST", "")
    return method in (wanted, ANY_METHOD) or not wanted or UNKNOWN_TEXT in method + wanted
