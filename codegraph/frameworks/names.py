"""Joins the sites that use a name, such as `send_task("billing.charge")`, to the symbols that go by it.

Both are stored as effect rows. A row's `text` is a space and names, with `SEPARATOR` between them. Its
`method` is the target of a `NAMED` row, and the kind of edge of a `BY_NAME` row.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from codegraph.frameworks.rows import BY_NAME, NAMED, EffectRow
from codegraph.plugin.findings import DOTTED_NAMES, UNKNOWN_TEXT, ById, ByName, Named, by_name, spelled

SEPARATOR = "\x1e"
_IDS = ""
"""The space of a `ById`, whose name is the id of its target."""


def stored(claim: ById | Named | ByName) -> tuple[str, str, str]:
    """The kind, text and method of a claim's row."""
    if isinstance(claim, Named):
        return NAMED, f"{claim.space}{SEPARATOR}{spelled(claim.name)}", claim.target
    if isinstance(claim, ById):
        return BY_NAME, f"{_IDS}{SEPARATOR}{claim.target}", claim.kind
    return BY_NAME, SEPARATOR.join([claim.space, spelled(claim.text), spelled(claim.otherwise)]), claim.kind


def last_parts(text: str) -> list[str]:
    """The names of the top-level symbols that a row's text may lead to, if its space is `DOTTED_NAMES`."""
    return [name.rpartition(".")[2] for name in text.split(SEPARATOR)[1:]]


def given(rows: Iterable[EffectRow]) -> set[tuple[str, str]]:
    """The text and target of the `NAMED` rows among these."""
    return {(row.text, row.method) for row in rows if row.kind == NAMED}


def hooks(rows: Iterable[EffectRow]) -> dict[str, list[str]]:
    """The ids that each `by_name` object stands for."""
    found = defaultdict(list)
    for text, id in sorted(given(rows)):
        space, _, name = text.partition(SEPARATOR)
        if id:
            found[by_name(space, name)].append(id)
    return dict(found)


class Registry:
    """The names that `NAMED` rows give. `top_level` gives the dotted name and id of the symbols so called."""

    def __init__(
        self, rows: Iterable[EffectRow], top_level: Callable[[str], Iterable[tuple[str, str]]]
    ) -> None:
        self._top_level = top_level
        self._spaces: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._found: dict[str, list[str]] = {}
        for row in rows:
            space, _, name = row.text.partition(SEPARATOR)
            self._spaces[space][name].append(row.method)

    def targets(self, row: EffectRow) -> list[str]:
        """The ids that a `BY_NAME` row leads to."""
        if row.text not in self._found:
            self._found[row.text] = self._targets(*row.text.split(SEPARATOR))
        return self._found[row.text]

    def _targets(self, space: str, *names: str) -> list[str]:
        if space == _IDS:
            return list(names)
        return next(filter(None, (list(self._named(space, name)) for name in names if _is_known(name))), [])

    def _named(self, space: str, name: str) -> Iterator[str]:
        if space == DOTTED_NAMES:
            # A file's dotted name may start above its import root.
            candidates = self._top_level(name.rpartition(".")[2])
            yield from (id for dotted, id in candidates if _matches(f"{UNKNOWN_TEXT}.{name}", f".{dotted}"))
        elif UNKNOWN_TEXT not in name and name in self._spaces[space]:
            yield from self._spaces[space][name]
        else:
            for other, ids in self._spaces[space].items():
                if _matches(name, other) or (_matches(other, name) and _is_known(other)):
                    yield from ids


def _is_known(name: str) -> bool:
    return any(map(str.isalnum, name.replace(UNKNOWN_TEXT, "")))


def _matches(pattern: str, name: str) -> bool:
    """Whether a name fits a pattern. Each constant part is taken where it first occurs, in linear time."""
    if UNKNOWN_TEXT not in pattern:
        return False
    first, *middle, last = map(re.escape, pattern.split(UNKNOWN_TEXT))
    return (
        re.fullmatch("".join([first, *(f"(?>.*?{part})" for part in middle), ".*", last]), name) is not None
    )
