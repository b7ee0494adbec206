"""Finds the frames of a stack trace, or a compiler's `file:line`, among the repository's symbols.

A trace often comes from another machine and another version. So its paths need only end like ours, and where
its line has moved, the function that it names counts.
"""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from operator import eq

from codegraph.analysis.locating.documents import NAME
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key
from codegraph.model import Symbol, SymbolKind

_PLACE = re.compile(r"""(?<![^\s"'(:=])([^\s"'(:=]+\.\w+)(?:", line |:line |:|\()(\d{1,9})""")
_OUTERMOST_FIRST = "most recent call last"


def frames(graph: Snapshot, text: str) -> list[tuple[Symbol, int]]:
    """The symbol and line of each frame that is in the repository, from the innermost out."""
    found: list[tuple[Symbol, int]] = []
    for before, line in pairwise(["", *text.splitlines()]):
        for path, number in _PLACE.findall(line):
            # Some runtimes name the function on the line before its place.
            around = line if _PLACE.search(before) or len(line.split()) > 2 else f"{before} {line}"
            names = set(NAME.findall(around.replace(path, "")))
            found += _frame(graph, path.replace("\\", "/"), int(number), names)
    return found[::-1] if _OUTERMOST_FIRST in text else found


def _frame(graph: Snapshot, path: str, line: int, names: set[str]) -> Iterator[tuple[Symbol, int]]:
    files = _files(graph, path, names)
    symbols = list(graph.store.symbols(file=files).values())
    around = [each for each in symbols if each.start_line <= line <= each.end_line]
    named = [each for each in symbols if each.name in names and each.kind is not SymbolKind.MODULE]
    leaves = [each for each in named if all(other.parent != each.id for other in named)]
    if sure := [each for each in leaves if each in around]:
        yield _innermost(sure), line
    elif moved := [each for each in leaves if each.complexity]:
        nearest = min(moved, key=lambda each: (abs(each.line - line), each.id))
        yield nearest, nearest.line
    elif around and len(files) == 1 and ("/" in around[0].file or "/" not in path.removeprefix("./")):
        yield _innermost(around), line


def _files(graph: Snapshot, path: str, names: set[str]) -> list[Key]:
    """The files whose paths end most like the frame's: in a folder too, if both have one.

    Among equals, those whose folders the frame names, as in `com.shop.Cart.add(Cart.java:12)`.
    """
    theirs, likeness = path.removeprefix("./").split("/")[::-1], {}
    for key, file in graph.store.paths.items():
        if file.endswith(theirs[0]):
            ours = file.split("/")[::-1]
            if (common := len(list(takewhile(bool, map(eq, ours, theirs))))) >= min(
                len(ours), len(theirs), 2
            ):
                likeness[key] = common, len(names.intersection(ours))
    return [key for key in likeness if likeness[key] == max(likeness.values())]


def _innermost(symbols: list[Symbol]) -> Symbol:
    return min(symbols, key=lambda each: (each.end_line - each.start_line, each.parent is None, each.id))
