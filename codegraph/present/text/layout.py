"""Sets a page as text. Every list says how many of its rows are shown, and the budget is never passed."""

import textwrap
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

import attrs

from codegraph.analysis.flows import DataFlow, FlowStep
from codegraph.limits import DOC_CHARACTERS, MAX_ALIGNED_CHARACTERS
from codegraph.model import Confidence, Route, Symbol
from codegraph.present.document import Excerpt, Nested, Page, Section, Shows, is_test, place_of
from codegraph.present.rows import View, short_name, spans, spelled
from codegraph.present.style import Span, Style, Tone
from codegraph.present.text.sources import Sources
from codegraph.present.words import local_name

Line = list[Span]


def render(page: Page, style: Style, sources: Sources | None = None) -> str:
    """As much of the page as the style's budget holds. With `sources`, rows quote the code that they cite."""
    if page.limit is not None or style.budget:
        sections = [section.brief or section for section in page.document.sections]
        page = attrs.evolve(page, document=attrs.evolve(page.document, sections=sections))
    return fitted(page, style, lambda part: _text(part, style, sources))


def fitted(page: Page, style: Style, write: Callable[[Page], str]) -> str:
    """What `write` makes of the longest start of a page that stays within the budget."""
    text = write(longest_fitting(page, style, write))
    if style.budget is None or len(text) <= style.budget:
        return text
    notice = f"…\nCut from {len(text)} characters. {footer(attrs.evolve(page, limit=1), style)}".rstrip()
    return text[: style.budget - len(notice)] + notice


def longest_fitting(page: Page, style: Style, write: Callable[[Page], str]) -> Page:
    """The longest start of a page that `write` keeps within the budget, or else its first row."""
    if style.budget is None:
        return page
    longest = max([page.size, *(len(section.rows) for section in page.document.sections if section.aside)])
    # No row takes fewer than eight characters, which bounds the search however large the limit is.
    limits = range(1, max(min(longest, page.limit or longest, style.budget // 8), 1) + 1)

    def size(limit: int) -> int:
        return len(write(attrs.evolve(page, limit=limit)))

    fitting = limits[-1] if size(limits[-1]) <= style.budget else bisect_right(limits, style.budget, key=size)
    return attrs.evolve(page, limit=max(fitting, 1))


def footer(page: Page, style: Style) -> str:
    """How to get the next page; nothing on the last."""
    if page.next_offset is not None:
        following = style.argument("offset", page.next_offset)
        return f"{page.size} of {page.available} rows shown. For more: {following}"
    if page.offset and not page.size:
        return f"{style.argument('offset', page.offset)} is past the last of {page.available} rows."
    return ""


def _text(page: Page, style: Style, sources: Sources | None) -> str:
    document = page.document
    opening: list[Line] = [[(Tone.HEADING, document.title)]] if document.title else []
    opening += [
        [(Tone.FAINT, f"{name.replace('_', ' ')}: "), (Tone.PLAIN, spelled(value))]
        for name, value in document.summary.items()
    ]
    blocks = [
        list(_section(section, shown, style, View(section.shows, sources, page.limit is not None)))
        for section, shown in page.parts()
        if shown or not (page.offset or (section.optional and not section.total))
    ]
    closing = [
        [(Tone.CAUTION, style.advice(remark))]
        for remark in (*document.remarks, footer(page, style))
        if remark
    ]
    return "\n\n".join("\n".join(map(style.line, block)) for block in (opening, *blocks, closing) if block)


def _section(section: Section, shown: range, style: Style, view: View) -> Iterator[Line]:
    rows = section.rows[shown.start : shown.stop]
    if section.subject and section.rows and isinstance(section.rows[0], Excerpt):
        yield from _source(section, section.subject, rows, style, view)
        return
    heading = [(Tone.HEADING, f"{section.title}: "), (Tone.PLAIN, _count(section, shown))]
    if section.aside and rows and isinstance(rows[0], str):
        yield [*heading, (Tone.PLAIN, ": "), (Tone.NAME, ", ".join(rows))]
        return
    yield [*heading, (Tone.FAINT, _details(section, style))]
    if shared := _shared_middleware(rows):
        view = attrs.evolve(view, shared=shared)
        yield [(Tone.FAINT, f"(shared) stands for {', '.join(local_name(each.id) for each in shared)}")]
    cited = [row.symbol if Shows.DEFINITION in section.shows and row.symbol.file else row for row in rows]
    printed: set[tuple[FlowStep, ...]] = set()
    for row, line in zip(rows, _lines(rows, cited, style, view), strict=True):
        yield line
        if isinstance(row, DataFlow):
            # Flows into one sink end alike, so each is printed only as far as it is new.
            tails = [row.steps[start:] for start in range(1, len(row.steps) - 1)]
            steps = row.steps[: len(row.steps) - len(next((tail for tail in tails if tail in printed), ()))]
            printed.update(tails)
            yield from _lines(steps, steps, style, view, indent="  ")
            yield from [[(Tone.FAINT, "  then as above")]] * (steps != row.steps)


def _shared_middleware(rows: Sequence[Any]) -> tuple[Symbol, ...]:
    """The longest run of two or more that starts the middleware of most of these routes."""
    lists = [row.middleware for row in rows if isinstance(row, Route)]
    starts = Counter(each[:length] for each in lists for length in range(2, len(each) + 1))
    return max(
        [start for start, count in starts.items() if count > max(len(lists) / 2, 2)], key=len, default=()
    )


def _lines(
    rows: Sequence[Any], cited: Sequence[Any], style: Style, view: View, indent: str = ""
) -> Iterator[Line]:
    """A line for each row, which starts with the place of its counterpart in `cited`."""
    table = [
        [_place(at, style, view.sources), *spans(row, view)] for at, row in zip(cited, rows, strict=True)
    ]
    # Nesting is only legible if it starts in one column.
    is_nested = any(isinstance(row, Nested) for row in rows)
    for line in _aligned(table, 1 if is_nested else 2 * bool(style.width)):
        line = [(Tone.PLAIN, indent), *line]
        yield _within(line, style.width) if style.width and view.brief and line[1:] else line


def _count(section: Section, shown: range) -> str:
    if not section.total:
        return "none"
    return f"{len(shown)} of {section.total}" + f", from number {shown.start + 1}" * (shown.start > 0)


def _details(section: Section, style: Style) -> str:
    if section.omitted:
        return _more(section, style)
    tests = sum(map(is_test, section.rows)) if Shows.TEST in section.shows else 0
    possible = sum(getattr(row, "confidence", None) == Confidence.POSSIBLE for row in section.rows)
    counts = [
        f"{'all' if number == section.total > 1 else number} {what}"
        for number, what in ((tests, "in tests"), (possible, "possible"))
        if number
    ]
    return f" ({', '.join(counts)})" if counts else ""


def _more(section: Section, style: Style) -> str:
    if isinstance(section.more, tuple):
        return f" (for all: {style.argument(*section.more)})"
    return f" ({section.more})" if section.more else ""


def _place(row: object, style: Style, sources: Sources | None) -> Span:
    place = sources.place(row) if sources else place_of(row)
    part = sources.part(*place) if sources and place else ""
    return Tone.PLACE, f"{style.locate(place[0])}:{place[1]}" + f" ({part})" * bool(part) if place else ""


def _aligned(table: list[Line], columns: int) -> Iterator[Line]:
    """Join the cells of each row, and pad the first `columns` of them to a common width."""
    lengths = zip_longest(*([len(text) for _, text in row[:columns]] for row in table), fillvalue=0)
    widths = [max((n for n in column if n <= MAX_ALIGNED_CHARACTERS), default=0) for column in lengths]
    for row in table:
        line: Line = []
        for (tone, text), width in zip(row, [*widths, *[0] * len(row)], strict=False):
            if text or width:
                line += [(tone, text), (Tone.PLAIN, " " * (max(width - len(text), 0) + 2))]
        yield line


def _within(line: Line, width: int) -> Line:
    """A row whose last cell, if that is only a quotation, does not wrap."""
    *start, (tone, text), _ = line
    room = width - sum(len(each) for _, each in start)
    if tone is not Tone.FAINT or len(text) <= room:
        return line
    return [*start, (tone, f"{text[: room - 1]}…" if room > 1 else "")]


def _source(
    section: Section, symbol: Symbol, excerpts: Sequence[Any], style: Style, view: View
) -> Iterator[Line]:
    total = symbol.end_line - symbol.start_line + 1
    is_whole = sum(len(excerpt.lines) for excerpt in section.rows) >= total
    yield [
        _place(symbol, style, view.sources),
        (
            Tone.HEADING,
            f"  {symbol.kind} {short_name(symbol.id, symbol.file) if symbol.parent else symbol.id}: ",
        ),
        (Tone.PLAIN, f"{sum(len(excerpt.lines) for excerpt in excerpts)} of {total} lines"),
        (Tone.FAINT, "" if is_whole else _more(section, style)),
    ]
    if excerpts and excerpts[0] is section.rows[0] and (doc := _doc_outside(symbol, section.rows)):
        yield [(Tone.FAINT, "doc: "), (Tone.PLAIN, doc)]
    for excerpt in excerpts:
        for number, text in enumerate(excerpt.lines, excerpt.first):
            yield [(Tone.FAINT, f"{number:>{len(str(symbol.end_line))}}  "), (Tone.PLAIN, text.rstrip())]


def _doc_outside(symbol: Symbol, excerpts: Sequence[Excerpt]) -> str:
    """The start of a doc that the source does not show, as when it is a comment above the definition."""
    opening = symbol.doc.strip().partition("\n")[0]
    if any(opening in line for excerpt in excerpts for line in excerpt.lines):
        return ""
    return textwrap.shorten(symbol.doc, DOC_CHARACTERS, placeholder="…")
