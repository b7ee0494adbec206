"""Compares a note with today's code: where its symbols are now, and whether they have changed."""

import hashlib
from itertools import product

from msgspec.structs import replace

from codegraph.analysis.anchors import Anchor, Anchors, renamed
from codegraph.model import Symbol
from codegraph.notes.records import Note
from codegraph.notes.storage import Record


def note_of(anchors: Anchors, record: Record) -> Note:
    """A note as it stands today. Its ids are those that its symbols have now."""
    symbols = symbols_of(anchors, record)
    found = [symbol for symbol in symbols if symbol]
    now = record.between([s.id if s else id for s, id in zip(symbols, record.ends, strict=True)])
    # From a subfolder, the far end of a link may be out of sight, which says nothing about it.
    orphaned = any(not s and not id.startswith("../") for s, id in zip(symbols, record.ends, strict=True))
    if len(found) < len(symbols):
        stale = False
    elif now == record:
        stale = _digest(anchors, found) != record.code
    else:
        stale = any(anchors.code(s) != anchor.code for s, anchor in zip(found, record.anchors, strict=False))
    content = (now.text, now.tags, now.kind, now.target, now.author, now.written)
    return Note(now.id, now.symbol, *content, stale=stale, orphaned=orphaned)


def symbols_of(anchors: Anchors, record: Record) -> list[Symbol | None]:
    """What each end of a note is now; None if it is gone."""
    symbols = [anchors.get(id) for id in record.ends]
    if all(symbols) or any(id.startswith("../") for id in record.ends):
        return symbols
    if len(record.anchors) == len(symbols):
        return [anchors.follow(id, anchor) for id, anchor in zip(record.ends, record.anchors, strict=True)]
    return _by_digest(anchors, record) or symbols


def stamped(anchors: Anchors, record: Record) -> Record:
    """The note, marked as true of today's code. An orphan keeps what it knew."""
    symbols = [symbol for symbol in symbols_of(anchors, record) if symbol]
    if len(symbols) < len(record.ends):
        return record
    record = record.between([symbol.id for symbol in symbols])
    return replace(record, code=_digest(anchors, symbols), anchors=tuple(map(anchors.make, symbols)))


def is_current(anchors: Anchors, record: Record) -> bool:
    """Whether a note's symbols are where they were, with the same source."""
    symbols = [symbol for id in record.ends if (symbol := anchors.get(id)) and symbol.file]
    return bool(symbols) and _digest(anchors, symbols) == record.code


def _by_digest(anchors: Anchors, record: Record) -> list[Symbol | None]:
    """With no anchors, look for the only symbols whose source, under the old names, has the note's digest."""
    names = [_name_in(id) for id in record.ends]
    choices = [
        [symbol] if (symbol := anchors.get(id)) else anchors.candidates(id, Anchor("", name, ""))
        for id, name in zip(record.ends, names, strict=True)
    ]
    fitting = [ends for ends in product(*choices) if _digest(anchors, list(ends), names) == record.code]
    return list(fitting[0]) if len(fitting) == 1 else []


def _name_in(id: str) -> str:
    path, _, local = id.partition("::")
    return local.partition("(")[0].rpartition(".")[2] or path.rpartition("/")[2]


def _digest(anchors: Anchors, symbols: list[Symbol], names: list[str] | None = None) -> str:
    texts = ["\n".join(anchors.source(symbol)) for symbol in symbols]
    for n, name in enumerate(names or ()):
        texts[n] = renamed(texts[n], symbols[n].name, name)
    return hashlib.sha256("".join(texts).encode(errors="replace")).hexdigest()[:16]
