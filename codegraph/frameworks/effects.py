"""Entry points and effects as rows, once for each caller that supplies their text or handler."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from codegraph.frameworks import names
from codegraph.frameworks.parameters import Passes, Variant, variants
from codegraph.frameworks.rows import BY_NAME, NAMED, PRIORITY, QUERY, TABLE, TRACKED, EffectRow, EntryRow
from codegraph.model import EffectKind
from codegraph.plugin.findings import (
    UNKNOWN_TEXT,
    ById,
    ByName,
    Effect,
    Entry,
    Finding,
    Named,
    Query,
    Table,
    spelled,
)

_LOOKS_RIGHT = {
    "sql": re.compile(
        r"[\s(]*(?:select|insert|update|delete|with|create|alter|drop|truncate|replace|merge)\s",
        re.IGNORECASE,
    ),
    "request": re.compile(r"/|https?://|\{\?\}/"),
    "template": re.compile(r"[\w/.-]+$"),
}
"""What the text of a tentative effect must start with."""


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
    """The rows of the effects, tables and queries. A tentative one needs a text that looks like its kind."""
    rows = {
        row
        for finding in findings
        if isinstance(finding.claim, Effect | Table | Query | ById | Named | ByName)
        for variant in variants(finding, passes)
        for row in _rows(variant)
    }
    sure = {row[:-2] for row in rows if not row.possible}
    kept = sorted(row for row in rows if not row.possible or (_looks_right(row) and row[:-2] not in sure))
    return [row for _, group in groupby(kept, key=lambda row: row[:5]) for row in _without_twins(list(group))]


def _without_twins(rows: list[EffectRow]) -> list[EffectRow]:
    """Of one site's requests, drop those that are another without its base URL, or with a query added.

    A wrapper such as `absolute(url) ? url : base + url` gives both branches for every caller.
    """
    if len(rows) == 1 or rows[0].kind != EffectKind.REQUEST:
        return rows
    urls = {(row.method, row.text) for row in rows}
    return [
        row
        for row in rows
        if not any(
            method == row.method and (row.text.startswith(f"{url}?") or _adds_base(url, row.text))
            for method, url in urls
        )
    ]


def _adds_base(url: str, path: str) -> bool:
    return path.startswith("/") and url != path and url.endswith(path)


def _rows(variant: Variant) -> Iterator[EffectRow]:
    yield (row := _row(variant))
    if type(table := variant.claim) is Table:
        yield from (row._replace(method=alias) for alias in table.aliases)
        yield from [row._replace(kind=TRACKED)] * table.tracked
        yield from [row._replace(kind=PRIORITY, method=str(table.priority))] * bool(table.priority)


def _row(variant: Variant) -> EffectRow:
    claim, site, finding = variant.claim, variant.cited, variant.finding
    if type(claim) is Table:
        symbol, what = claim.model, (TABLE, spelled(claim.name) or UNKNOWN_TEXT, claim.model)
    elif isinstance(claim, ById | Named | ByName):
        symbol, what = getattr(claim, "of", ""), names.stored(claim)
    elif type(claim) is Query:
        symbol, what = claim.of, (QUERY, spelled(claim.text), claim.verb)
    else:
        assert type(claim) is Effect
        symbol, what = claim.of, (claim.kind, spelled(claim.text), spelled(claim.method).upper())
    # Line 0 stands for that of the symbol, which may move with no change to this finding.
    where = (
        (symbol.partition("::")[0], 0, 0, symbol)
        if symbol
        else (site.file, site.line, site.column, site.owner)
    )
    return EffectRow(*where, *what, finding.framework, finding.tentative)


def _looks_right(row: EffectRow) -> bool:
    """A query is borne out later, by its model having a table, and a name by its match."""
    return row.kind in (QUERY, NAMED, BY_NAME) or (
        row.kind in _LOOKS_RIGHT and bool(_LOOKS_RIGHT[row.kind].match(row.text))
    )
