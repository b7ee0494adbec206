"""Entry points and effects as rows, once for each caller that supplies their text or handler."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from codegraph.frameworks.parameters import Passes, variants
from codegraph.plugin.findings import Effect, Entry, Finding, spelled

_LOOKS_RIGHT = {
    "sql": re.compile(
        r"[\s(]*(?:select|insert|update|delete|with|create|alter|drop|truncate|replace|merge)\s",
        re.IGNORECASE,
    ),
    "request": re.compile(r"/|https?://|\{\?\}/"),
}


class EntryRow(NamedTuple):
    """A function that a framework starts. `handler` is an id or an external name."""

    file: str
    line: int
    column: int
    kind: str
    name: str
    handler: str
    framework: str


class EffectRow(NamedTuple):
    """An effect of the symbol `owner`. It is `possible` if the type of its receiver is unknown."""

    file: str
    line: int
    column: int
    owner: str
    kind: str
    text: str
    method: str
    framework: str
    possible: bool


def entries(findings: Iterable[Finding], passes: Passes) -> list[EntryRow]:
    """The rows of the `Entry` findings."""
    return sorted(
        {
            EntryRow(
                site.file,
                site.line,
                site.column,
                claim.kind,
                spelled(claim.detail),
                claim.handler.actor or site.owner,
                finding.framework,
            )
            for finding in findings
            if type(finding.claim) is Entry
            for claim, _, site, _ in variants(finding, passes)
            if type(claim) is Entry
        }
    )


def effects(findings: Iterable[Finding], passes: Passes) -> list[EffectRow]:
    """The rows of the `Effect` findings. A tentative one needs a text that looks like its kind."""
    rows = {
        EffectRow(
            site.file,
            site.line,
            site.column,
            site.owner,
            claim.kind,
            spelled(claim.text),
            spelled(claim.method).upper(),
            finding.framework,
            finding.tentative,
        )
        for finding in findings
        if type(finding.claim) is Effect
        for claim, _, site, _ in variants(finding, passes)
        if type(claim) is Effect
    }
    sure = {row[:-2] for row in rows if not row.possible}
    return sorted(row for row in rows if not row.possible or (_looks_right(row) and row[:-2] not in sure))


def _looks_right(row: EffectRow) -> bool:
    return row.kind in _LOOKS_RIGHT and bool(_LOOKS_RIGHT[row.kind].match(row.text))
