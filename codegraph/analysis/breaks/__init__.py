"""The sites that a change breaks. A fault that was there before is not reported.

A break is `exact` only if nothing that the graph cannot see could mend it. Only those fail a build.
"""

import attrs

from codegraph.analysis.breaks import contracts, names, signatures, texts, types
from codegraph.analysis.breaks.record import Break
from codegraph.analysis.comparison import Comparison
from codegraph.model import Confidence
from codegraph.results import Hits

_ACCEPT = "codegraph: accept"


def broken(comparison: Comparison) -> Hits:
    """Certain breaks first, then production code. Two that say the same of one line are one."""
    every = [
        each for kind in (names, signatures, types, contracts, texts) for each in kind.breaks(comparison)
    ]
    every = _unless_accepted(comparison, every)
    unread = {each.file for each in comparison.unread if each.message.startswith(("skipped", "syntax"))}
    # What seems to be gone from a file that was not read whole may still be there.
    every = [
        attrs.evolve(each, confidence=Confidence.POSSIBLE)
        if any(edge.target.partition("::")[0] in unread for edge in each.chain)
        else each
        for each in every
    ]
    found: dict[object, Break] = {}
    for each in sorted(every, key=_order):
        found.setdefault((each.file, each.line, each.detail), each)
    return Hits(found.values())


def _unless_accepted(comparison: Comparison, rows: list[Break]) -> list[Break]:
    """A break may be meant, as when a route is made public. A comment on its line then says so."""
    marked = {
        (file, number)
        for file in {row.file for row in rows}
        for number, line in enumerate((comparison.head.index.read(file) or "").split("\n"), 1)
        if _ACCEPT in line
    }
    return [row for row in rows if (row.file, row.line) not in marked]


def _order(row: Break) -> tuple[object, ...]:
    return row.confidence is Confidence.POSSIBLE, row.symbol.is_test, row.file, row.line
