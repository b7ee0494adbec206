"""The parts that pages are made of: names, citations, tables and trees. They fold with no script."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

from codegraph.analysis.flows import FlowStep, Severity
from codegraph.analysis.trees import Tree
from codegraph.limits import CELL_CHARACTERS, HTML_ROWS, HTML_TREE_LEVELS, HTML_TREE_NODES, REPR_CHARACTERS
from codegraph.model import Confidence, Edge, Symbol
from codegraph.present.html.markup import Content, Markup, joined, tag
from codegraph.present.reprs import marks
from codegraph.present.rows import columns
from codegraph.present.values import Citation, Id, Snippet, plain
from codegraph.present.words import counted, shortened, spaced


def table(records: Sequence[object]) -> Markup:
    """The first rows, more of them after a click, and the number of the rest."""
    first, most = HTML_ROWS
    found = columns(records[:most])
    numeric = {name for name, column in found.items() if any(type(v) in (int, float) for v in column)}
    styles = [".number" * (name in numeric) for name in found]
    head = tag("tr", (tag(f"th{style}", spaced(name)) for style, name in zip(styles, found, strict=True)))
    rows = [
        tag("tr", (tag(f"td{style}", cell(value)) for style, value in zip(styles, row, strict=True)))
        for row in zip(*found.values(), strict=True)
    ]
    grid = tag("table", tag("thead", head), tag("tbody", rows[:first]), tag("tbody.more", rows[first:]))
    rest = len(records) - most
    more = counted(len(rows) - first, "more row") + f", and {rest:,} not shown: use to_pandas()" * (rest > 0)
    return tag("div.rows", grid, tag("details", tag("summary.soft", more)) if rows[first:] else None)


def cell(value: Any) -> Markup:
    """One value. What is cut short has a longer form in its tooltip."""
    match value:
        case Symbol():
            about = "\n".join(filter(None, [value.id, value.signature]))
            return tag(f"span.name.{value.kind}", shortened(plain(value), CELL_CHARACTERS), title=about)
        case Id():
            return tag("span.name", shortened(plain(value), CELL_CHARACTERS), title=value)
        case Citation():
            may_wrap = len(str(value)) > CELL_CHARACTERS // 2
            return _text("span.site" + ".long" * may_wrap, str(value), CELL_CHARACTERS)
        case Snippet():
            return _text("span.code", value)
        case Edge():
            return joined([cell(Citation(value.file, value.line)), " → ", cell(Id(value.target))])
        case FlowStep():
            return tag("div", cell(Citation(value.file, value.line)), f" {value.kind} ", cell(Id(value.name)))
        case Confidence.POSSIBLE | Severity():
            return mark(value)
        case Mapping():
            texts = {key: plain(each) for key, each in value.items()}
            return tag(
                "span", ([f"{key}\xa0", tag("b", text), "\u2003"] for key, text in texts.items() if text)
            )
        case tuple() | list():
            shown, rest = value[: HTML_ROWS[0]], len(value) - HTML_ROWS[0]
            items = [
                cell(each) if isinstance(each, FlowStep) else tag("span.item", cell(each)) for each in shown
            ]
            return joined([items, tag("span.soft", f"and {rest:,} more") if rest > 0 else None])
    return _text("span", plain(value), 4 * REPR_CHARACTERS)


def mark(text: str) -> Markup:
    """A badge. One about doubt or danger stands out."""
    return tag(
        "span.mark" + ".warning" * any(word in text for word in ("possible", "might", "bound", "high")), text
    )


def fold(summary: Content, *content: Content, is_open: bool = False) -> Markup:
    """A section that a click opens and closes."""
    return tag("details.part", tag("summary", summary), tag("div", content), open="" if is_open else None)


def tree(root: Tree) -> Markup:
    """Nested branches. The nodes nearest the root are kept, and a branch says how many it lost."""
    kept: set[int] = set()
    pending = deque([(root, 0)])
    while pending and len(kept) < HTML_TREE_NODES:
        node, level = pending.popleft()
        kept.add(id(node))
        pending.extend((child, level + 1) for child in node.children if level < HTML_TREE_LEVELS)
    return _branch(root, kept, 2 if len(kept) <= 3 * HTML_ROWS[0] else 1)


def _branch(node: Tree, kept: set[int], open_levels: int) -> Markup:
    place = node.hit or node.symbol
    notes = (mark(text) if text == Confidence.POSSIBLE else tag("span.aside", text) for text in marks(node))
    line = [cell(node.symbol), cell(Citation(place.file, place.line)), notes]
    if not node.children:
        return tag("div.leaf", line)
    below = [_branch(child, kept, open_levels - 1) for child in node.children if id(child) in kept]
    if rest := below[2 * HTML_ROWS[0] :]:
        below[-len(rest) :] = [tag("details", tag("summary.soft", f"{len(rest):,} more"), rest)]
    if lost := sum(id(child) not in kept for child in node.children):
        below.append(tag("div.leaf.soft", f"… {lost:,} more not shown"))
    return tag("details", tag("summary", line), tag("div.below", below), open="" if open_levels > 0 else None)


def _text(element: str, text: str, length: int = REPR_CHARACTERS) -> Markup:
    return tag(element, shortened(text, length), title=text[: 10 * length] if len(text) > length else None)
