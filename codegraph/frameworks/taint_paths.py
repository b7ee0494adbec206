"""What is asked and answered about untrusted data, one file at a time. All of it can cross processes."""

from collections.abc import Mapping
from typing import NamedTuple

from codegraph.plugin.findings import Passed
from codegraph.plugin.framework import Sink
from codegraph.plugin.terms import Ref


class Policy(NamedTuple):
    """The user's own sources, sinks and sanitisers, by id or external name, beside those of frameworks."""

    sources: Mapping[str, str]
    sinks: Mapping[str, tuple[Sink, ...]]
    sanitisers: frozenset[str]


class Spot(NamedTuple):
    """A step that a value takes, at a site of this term: inside `owner`, unless that is None."""

    kind: str
    name: str
    file: str
    term: Ref
    owner: str | None


class Trail(NamedTuple):
    """The way by which a value comes to be used, from a kind of source or from a parameter."""

    start: str | Passed
    spots: tuple[Spot, ...]


class Arrival(NamedTuple):
    """The trails that end at one argument: of a sink of the `target` kind, or for that parameter.

    It is `tentative` if the sink's receiver is of unknown type. A store in a field has no line.
    """

    target: str | Passed
    name: str
    file: str
    owner: str
    line: int
    trails: tuple[Trail, ...]
    tentative: bool = False
