"""The text of a traced expression, as far as it is constant."""

from __future__ import annotations

import os
import re
import string
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from codegraph.frameworks.tracing import Node, Tracer
from codegraph.limits import MAX_TEXT_CHARACTERS
from codegraph.plugin import terms
from codegraph.plugin.findings import Passed, Template, merged
from codegraph.resolve.engine import values as v

CallReader: TypeAlias = Callable[[Node], Callable[[], Template] | None]
"""For a call that a framework knows to build a string, the way to read it."""

UNKNOWN: Template = (None,)

_WORD_CHARACTERS = string.ascii_letters + string.digits


def template(tracer: Tracer, reader: CallReader, origins: Sequence[Node]) -> Template:
    """What the texts that are made at these origins have in common."""
    return common([_text_at(tracer, reader, origin) for origin in origins])


def common(texts: Sequence[Template]) -> Template:
    """One text itself. Of several, the whole words that start all, such as a query before its clauses."""
    texts = v.distinct(texts)
    if len(texts) < 2:
        return next(iter(texts), ())
    starts = [text[0] if text and isinstance(text[0], str) else "" for text in texts]
    shared = os.path.commonprefix(starts)  # noqa: RUF071 (these are no paths)
    following = "".join([start[len(shared) :][:1] for start in starts])
    if following.isspace():
        shared += " "
    elif re.search(r"\w", following):
        shared = shared.rstrip(_WORD_CHARACTERS)
    return (shared, None) if shared.strip() else UNKNOWN


def concatenated(origin: Node) -> Iterator[Node]:
    """The parts of a concatenation, however deeply it nests."""
    pending = [origin]
    while pending:
        if type((node := pending.pop()).decl.term) is terms.Concat:
            pending += map(node.part, node.decl.term.parts[::-1])
        else:
            yield node


def within_limit(text: Template) -> Template:
    """A text, or an unknown one if it is too long."""
    size = sum(len(part) if isinstance(part, str) else 1 for part in text)
    return text if size <= MAX_TEXT_CHARACTERS else UNKNOWN


def _text_at(tracer: Tracer, reader: CallReader, origin: Node) -> Template:
    known = tracer.texts
    if origin not in known:
        # A string may be built from itself.
        known[origin] = UNKNOWN
        known[origin] = within_limit(merged(_parts(tracer, reader, origin)))
    return known[origin]


def _parts(tracer: Tracer, reader: CallReader, origin: Node) -> Iterator[str | Passed | None]:
    if type(origin.decl.term) is terms.Concat:
        for node in concatenated(origin):
            yield from template(tracer, reader, tracer.origins(node)) or UNKNOWN
    elif type(origin.decl.term) is terms.Literal:
        yield origin.decl.term.text
    elif read := reader(origin):
        yield from read()
    else:
        identity = tracer.object_at(origin.decl)
        yield identity if isinstance(identity, Passed) else None
