"""The HTML repr of every answer. A page has its own styles, no script, and nothing from the network.

Any attrs report gets a page from its fields: numbers become figures, lists become tables that fold, and
a `Drawable` report starts with its drawing. Register a type with `body` only for more than that.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, singledispatch
from pathlib import Path
from typing import Any

import attrs

from codegraph.analysis.endpoint import Endpoint
from codegraph.analysis.explain import Explanation
from codegraph.analysis.kinds import HIERARCHY
from codegraph.analysis.paths import CallChain
from codegraph.analysis.pictures.record import Picture
from codegraph.analysis.stats import Stats
from codegraph.analysis.trees import Tree
from codegraph.display import Displayed, Drawable
from codegraph.limits import DRAWING_LAYER_BOXES, HTML_ROWS, HTML_TEXT_CHARACTERS
from codegraph.model import Confidence, Hit, Symbol
from codegraph.present.drawing.columns import picture_svg
from codegraph.present.drawing.svg import svg
from codegraph.present.html.highlight import listing
from codegraph.present.html.markup import Content, Markup, tag
from codegraph.present.html.widgets import cell, fold, mark, table, tree
from codegraph.present.network import Network, network_of
from codegraph.present.rows import values
from codegraph.present.values import Citation, Snippet, caveats, plain, size_of
from codegraph.present.words import counted, shell_line, shortened, spaced
from codegraph.results import Hits, Results, Source

_OPEN_SECTIONS = 3


class Drawing(Displayed):
    """A picture of an answer, for a notebook."""

    def __init__(self, answer: object) -> None:
        self.network = network_of(answer)

    def __repr__(self) -> str:
        return f"<Drawing of {counted(len(self.network.nodes), 'node')}: see it in a notebook>"


def page(answer: object) -> str:
    """The HTML of any answer."""
    return _framed(body(answer))


def graph_page(name: str, stats: Stats, diagnostics: int) -> str:
    """The HTML of a `Graph`."""
    warning = mark(counted(diagnostics, "diagnostic")) if diagnostics else None
    shown = {key: value for key, value in values(stats).items() if type(value) is int}
    return _framed([_head(name, cell(stats.files_by_language), warning), _fields(shown)])


@singledispatch
def body(report: object) -> Content:
    """What a page shows of an answer."""
    shown = values(report)
    drawing = _drawn(network_of(report)) if isinstance(report, Drawable) else None
    title = _head(spaced(type(report).__name__).capitalize())
    return [title, drawing, _fields(shown, shown.pop("totals", {}), 0 if drawing else _OPEN_SECTIONS)]


@body.register
def _(drawing: Drawing) -> Content:
    return _drawn(drawing.network) or tag("div.soft", "Nothing to draw")


@body.register
def _(picture: Picture) -> Content:
    drawing = picture_svg(picture, "max-width: 100%; height: auto") if picture.columns else None
    remarks = (tag("div.soft", remark) for remark in picture.remarks)
    return [_head(picture.title), drawing, remarks, _commands(picture.commands)]


@body.register(Results)
def _(rows: Results[Any]) -> Content:
    drawing = svg(network_of(rows)) if isinstance(rows, Hits) and _is_worth_drawing(rows) else None
    head = _head(size_of(rows), *map(mark, caveats(rows)))
    return [head, tag("div.beside", drawing, tag("div", _rows(rows))) if drawing else _rows(rows)]


@body.register
def _(root: Tree) -> Content:
    hits = Hits(node.hit for node in root.walk() if node.hit)
    if not _is_small_hierarchy(hits):
        return tree(root)
    return [svg(network_of(root)), fold(tag("b", "as a tree"), tree(root))]


@body.register
def _(symbol: Symbol) -> Content:
    doc = symbol.doc[:HTML_TEXT_CHARACTERS] + "…" * (len(symbol.doc) > HTML_TEXT_CHARACTERS)
    return [_title(symbol), tag("div.doc", cell(Snippet(symbol.signature))), tag("div.doc", doc)]


@body.register
def _(hit: Hit) -> Content:
    return [table([hit]), fold(tag("b", "chain"), table(hit.chain), is_open=True) if hit.chain else None]


@body.register
def _(source: Source) -> Content:
    return [_title(source.symbol), listing(source, source.symbol)]


@body.register
def _(explanation: Explanation) -> Content:
    shown = values(explanation)
    symbol, source, totals = shown.pop("symbol"), shown.pop("source"), shown.pop("totals")
    shown.pop("at", None)
    text = fold(tag("b", "source"), listing(source, symbol), is_open=source.count("\n") < 4 * HTML_ROWS[0])
    return [_title(symbol), text if source else listing(source, symbol), _fields(shown, totals)]


@body.register
def _(endpoint: Endpoint) -> Content:
    shown, route = values(endpoint), endpoint.route
    del shown["route"], shown["calls"]
    doubt = mark(route.confidence) if route.confidence is Confidence.POSSIBLE else None
    return [
        _head(route.name, mark(route.framework), doubt, cell(Citation(route.file, route.line))),
        _fields({"tables": shown.pop("tables"), "variables": shown.pop("variables")}),
        _fields({"middleware": route.middleware}),
        fold(tag("b", "calls"), tree(endpoint.calls), is_open=True),
        _fields(shown),
    ]


def _fields(
    fields: Mapping[str, Any], totals: Mapping[str, int] | None = None, open_sections: int = _OPEN_SECTIONS
) -> Iterator[Content]:
    """Figures, then facts, then lists. `totals` has the full length of the lists that were cut."""
    figures = {name: value for name, value in fields.items() if type(value) in (int, float)}
    lists = {name: value for name, value in fields.items() if _is_list_of_records(value)}
    if figures:
        yield tag("div.figures", (tag("div", tag("b", plain(n)), spaced(key)) for key, n in figures.items()))
    for name, value in fields.items():
        if isinstance(value, Stats):
            yield _fields(values(value))
        elif name not in figures and name not in lists and value and plain(value):
            is_record = (
                attrs.has(type(value))
                and not isinstance(value, Symbol | Citation)
                and "at" not in values(value)
            )
            yield tag("div.fact", tag("span.soft", spaced(name)), cell(values(value) if is_record else value))
    for number, (name, rows) in enumerate(lists.items()):
        total = (totals or {}).get(name, len(rows))
        size = f"{len(rows):,} of {total:,}" if total > len(rows) else f"{total:,}"
        marks = map(mark, caveats(rows)) if isinstance(rows, Results) else None
        summary = [tag("b", spaced(name)), tag("span.soft", size), marks]
        yield fold(summary, _rows(rows), is_open=number < open_sections)


def _rows(rows: Any) -> Content:
    """A list's table, and what the list carries besides its rows."""
    extras = {name: value for name, value in getattr(rows, "__dict__", {}).items() if name != "row_type"}
    run = _commands(extras.pop("commands", ()))
    return [table(rows) if rows else None, run, _fields(extras, open_sections=0)]


def _commands(commands: Sequence[Sequence[str]]) -> Content:
    return fold(tag("b", "commands"), tag("pre", "\n".join(map(_command, commands)))) if commands else None


def _command(words: Sequence[str]) -> str:
    """Part of a command would run the wrong tests, so one that is too long is only named."""
    line = shell_line(words)
    return line if len(line) <= HTML_TEXT_CHARACTERS else f"# {shortened(line, 60)}: see .commands"


def _is_list_of_records(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value) and attrs.has(type(value[0]))


def _is_worth_drawing(hits: Hits) -> bool:
    return (isinstance(hits, CallChain) and len(hits) > 1) or _is_small_hierarchy(hits)


def _is_small_hierarchy(hits: Hits) -> bool:
    return 0 < len(hits) <= DRAWING_LAYER_BOXES and all(hit.kind in HIERARCHY for hit in hits)


def _drawn(network: Network) -> Markup | None:
    return svg(network) if network.nodes else None


def _head(title: str, *more: Content) -> Markup:
    return tag("div.head", tag("b", title), more)


def _title(symbol: Symbol) -> Markup:
    badges = (tag("span.mark", word) for word in (symbol.kind, *symbol.traits))
    return tag("div.head", cell(symbol), badges, cell(Citation(symbol.file, symbol.line)))


def _framed(content: Content) -> str:
    # The last two classes keep MathJax from typesetting what lies between two `$` in names.
    return str(tag("div.cg.tex2jax_ignore.mathjax_ignore", tag("style", _styles()), content))


@cache
def _styles() -> Markup:
    css = Path(__file__).with_name("notebook.css").read_text(encoding="utf-8")
    return Markup(re.sub(r"/\*.*?\*/|\n *", "", css))
