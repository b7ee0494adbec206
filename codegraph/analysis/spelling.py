"""Ranks names by how well they match a text: as a substring, by their words, or as a near miss."""

import difflib
import re

from codegraph.analysis.kinds import CALLABLES, TYPES
from codegraph.analysis.snapshot import Snapshot
from codegraph.limits import MAX_NAMED_CANDIDATES, MAX_SEARCH_WORDS
from codegraph.model import Symbol

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z]+")


def matching(graph: Snapshot, text: str) -> list[Symbol]:
    """The symbols that match, best first; among equals, production code, then types and functions."""
    text = text.strip()
    words = split_name(text)
    narrowing = [word for word in words if word.isascii()][:MAX_SEARCH_WORDS]
    ranked = []
    for symbol in graph.store.load(graph.store.names_containing(narrowing)).values():
        if (rank := _rank(symbol, text, words)) is not None:
            minor = symbol.kind not in CALLABLES and symbol.kind not in TYPES
            ranked.append((rank, symbol.is_test, minor, len(symbol.name), symbol.id, symbol))
    return [row[-1] for row in sorted(ranked)]


def suggestions(graph: Snapshot, text: str) -> list[Symbol]:
    """The symbols that a reference which matches nothing may have meant."""
    last = re.split(r"::|[./]", text.partition("(")[0])[-1]
    wanted = [name for name in (last, text.rpartition("/")[2]) if name]
    names = [name for name in graph.store.names() if any(abs(len(name) - len(w)) <= 3 for w in wanted)]
    close = {name for w in set(wanted) for name in difflib.get_close_matches(w, names, cutoff=0.75)}

    def distance(symbol: Symbol) -> tuple[float, bool, str]:
        spellings = (symbol.name, symbol.qualified_name, symbol.id)
        likeness = max(difflib.SequenceMatcher(None, text, spelling).ratio() for spelling in spellings)
        return -likeness, symbol.is_test, symbol.id

    nearest = sorted(graph.store.symbols(name=close).values(), key=distance)
    return list(dict.fromkeys([*nearest, *matching(graph, text)]))[:MAX_NAMED_CANDIDATES]


def split_name(text: str) -> list[str]:
    """The words of camelCase and snake_case names, in lower case."""
    return [word.casefold() for word in _WORD.findall(text)]


def _rank(symbol: Symbol, text: str, words: list[str]) -> int | None:
    name, qualified, folded = symbol.name.casefold(), symbol.qualified_name.casefold(), text.casefold()
    own_words = split_name(symbol.name)
    tests = (
        text in (symbol.name, symbol.qualified_name),
        folded in (name, qualified) or (words and "".join(own_words) == "".join(words)),
        name.startswith(folded),
        words and set(words) <= set(own_words),
        folded in name or (words and all(word in name for word in words)),
        # A member is not a match merely because its class is.
        any(word in name for word in words) and all(word in qualified for word in words),
    )
    return next((rank for rank, passed in enumerate(tests) if passed), None)
