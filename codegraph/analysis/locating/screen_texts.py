"""Follows a text that is in no source file, but in a template or a translation, to the code that shows it."""

import posixpath
import re
from collections.abc import Iterator

from codegraph.analysis.mentions import lines_with
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import symbol_key
from codegraph.limits import MAX_SCREEN_PLACES
from codegraph.model import Symbol

_KEY = re.compile(r"""\s*["']?([\w.-]+)["']?\s*[:=]""")
"""Opens a line of JSON, YAML or properties."""


def showing(graph: Snapshot, text: str) -> Iterator[tuple[Symbol, int, str]]:
    """The symbols that name the template which holds `text`, or its key: each with a line and the reason.

    A text or a key that stands in many places points to none.
    """
    text = text.strip()
    places = list(lines_with(graph, text, in_source=False)) if " " in text else []
    clues: dict[str, str] = {}
    for path, line, written in places if len({path for path, _, _ in places}) <= MAX_SCREEN_PLACES else ():
        key = _KEY.match(written.partition(text)[0])
        clues.setdefault(key[1] if key else posixpath.basename(path), f"{path}:{line}")
    for clue, origin in list(clues.items())[:MAX_SCREEN_PLACES]:
        users = list(lines_with(graph, clue, in_source=True))
        for path, line, _ in users if len(users) <= MAX_SCREEN_PLACES else ():
            symbols = graph.store.symbols(file=[symbol_key(path)]).values()
            around = [each for each in symbols if each.start_line <= line <= each.end_line]
            for symbol in sorted(around, key=lambda each: (-each.start_line, -len(each.id)))[:1]:
                yield symbol, line, f"names {clue}, which has this text at {origin}"
