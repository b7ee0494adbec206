"""Violations of rules, and the baseline of those that a project has accepted for now.

A baseline holds no positions, so it outlasts edits. It accepts a violation that has got no worse: a figure no
higher, or a cycle with no new member.
"""

import os
from collections.abc import Iterable
from pathlib import Path

import attrs
import msgspec

from codegraph.analysis import arguments
from codegraph.display import Displayed, Reviewable
from codegraph.errors import ExportError, InvalidArgument
from codegraph.indexing.files.text import decode
from codegraph.model import Edge
from codegraph.results import Results

SKIPPED = "skipped"
"""The `rule` of a file that could not be checked. No baseline accepts it."""
_FORMAT = "codegraph-baseline"


@attrs.frozen
class Violation(Displayed):
    """A breach of the setting `rule`. `edges` is the evidence, where the rule is about edges.

    It is `about` a pair of files, the members of a cycle, or a symbol whose figure is `value`.
    """

    rule: str
    message: str
    file: str
    line: int
    edges: tuple[Edge, ...] = ()
    about: tuple[str, ...] = ()
    value: int = 0


class Accepted(msgspec.Struct, frozen=True, order=True, omit_defaults=True):
    """One entry of a baseline."""

    rule: str
    about: tuple[str, ...]
    value: int = 0

    def covers(self, violation: Violation) -> bool:
        is_smaller_cycle = self.rule == "no_cycles" and set(self.about).issuperset(violation.about)
        is_same = self.rule == violation.rule and (self.about == violation.about or is_smaller_cycle)
        return is_same and violation.value <= self.value and self.rule != SKIPPED


class _Baseline(msgspec.Struct):
    format: str
    violations: list[Accepted]


class Violations(Reviewable, Results[Violation]):
    """Rows that should fail a build, and apart from them those that a baseline has `accepted`."""

    row_type = Violation

    def __init__(self, rows: Iterable[Violation] = (), baseline: Iterable[Accepted] = ()) -> None:
        super().__init__()
        self.accepted: Results[Violation] = Results()
        by_name: dict[str, list[Accepted]] = {}
        for entry in baseline:
            for name in entry.about:
                by_name.setdefault(name, []).append(entry)
        for row in rows:
            is_accepted = any(entry.covers(row) for name in row.about[:1] for entry in by_name.get(name, ()))
            (self.accepted if is_accepted else self).append(row)

    def save_baseline(self, path: str | os.PathLike[str]) -> int:
        """Write a baseline that accepts them all, and return their number. Only a baseline is replaced."""
        file = arguments.path("path", path)
        if file.is_file() and file.stat().st_size:
            read_baseline(file)
        entries = sorted(
            {Accepted(v.rule, v.about, v.value) for v in (*self, *self.accepted) if v.rule != SKIPPED}
        )
        rows = b",\n".join(map(msgspec.json.encode, entries))
        try:
            file.write_bytes(b'{"format": "%b", "violations": [\n%b\n]}\n' % (_FORMAT.encode(), rows))
        except OSError as error:
            raise ExportError(f"Cannot write {file}: {error.strerror}.") from error
        return len(entries)


def read_baseline(file: Path) -> list[Accepted]:
    """The entries of a baseline's file."""
    try:
        baseline = msgspec.json.decode(decode(file.read_bytes()), type=_Baseline)
    except (OSError, msgspec.DecodeError) as error:
        raise InvalidArgument(f"baseline: {file} is not a codegraph baseline: {error}") from error
    if baseline.format != _FORMAT:
        raise InvalidArgument(f"baseline: {file} is not a codegraph baseline: it says {baseline.format!r}")
    return baseline.violations
