"""Short reprs: one line for a record, and a few aligned ones for a list or a tree."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from codegraph.analysis.pictures.record import Picture
from codegraph.analysis.trees import Tree
from codegraph.display import Displayed
from codegraph.limits import CELL_CHARACTERS, REPR_ROWS
from codegraph.model import Confidence, Edge, Route, Symbol
from codegraph.present.rows import columns, values
from codegraph.present.values import Citation, caveats, name_of, plain, size_of
from codegraph.present.words import counted, one_line, shortened
from codegraph.results import Results


def short_repr(answer: object) -> str:
    """The repr of any answer. Its length does not grow with the answer's."""
    match answer:
        case Results():
            return "\n".join(_list(answer))
        case Tree():
            lines = list(islice(_tree(answer, "", ""), REPR_ROWS))
            return "\n".join([*lines, *_more(sum(1 for _ in answer.walk()) - len(lines))])
        case Picture():
            sizes = ", ".join(
                f"{heading.lower()} {len(cards):,}" for heading, cards in answer.columns.items()
            )
            return f"<Picture {shortened(answer.title)!r}: {sizes or 'empty'}>"
        case Symbol():
            return f"<{answer.kind} {shortened(answer.id)}{f', line {answer.line}' if answer.line else ''}>"
    shown = values(answer)
    totals = shown.pop("totals", {})
    texts = {name: _field(value, totals.get(name)) for name, value in shown.items()}
    fields = "".join(f" {name}={text}" for name, text in texts.items() if text)
    return f"<{type(answer).__name__}{fields}>"


def _field(value: object, total: int | None) -> str:
    """A list shows as its length. Breakdowns, inner reports and source are left for the HTML."""
    if isinstance(value, Results) and value:
        return f"[{len(value):,} of {total:,}]" if total and total > len(value) else f"[{len(value):,}]"
    if total or (isinstance(value, Mapping | Displayed) and not isinstance(value, Symbol | Edge | Route)):
        return ""
    text = shortened(plain(value))
    return f"({text})" if " " in text else text


def _list(rows: Results[Any]) -> Iterator[str]:
    yield f"<{', '.join([size_of(rows), *caveats(rows)])}>"
    table = [
        [name, *(shortened(plain(value), CELL_CHARACTERS) for value in column)]
        for name, column in columns(rows[:REPR_ROWS]).items()
        if name != "signature"
    ]
    widths = [max(map(len, column)) for column in table]
    for row in zip(*table, strict=True):
        yield f"  {'  '.join(map(str.ljust, row, widths))}".rstrip()
    yield from _more(len(rows) - REPR_ROWS)
    yield from (f"  {one_line(remark)}" for remark in rows.remarks)


def _tree(tree: Tree, branch: str, indent: str) -> Iterator[str]:
    place = tree.hit or tree.symbol
    words = [name_of(tree.symbol), str(Citation(place.file, place.line)), ", ".join(marks(tree))]
    yield branch + "  ".join(shortened(word) for word in words if word)
    for number, child in enumerate(tree.children, 1):
        fork, rail = ("└ ", "  ") if number == len(tree.children) else ("├ ", "│ ")
        yield from _tree(child, indent + fork, indent + rail)


def marks(tree: Tree) -> list[str]:
    """What sets a node of a tree apart."""
    possible = tree.hit and tree.hit.confidence is Confidence.POSSIBLE
    said = {"possible": possible, "opened elsewhere": tree.repeated, "goes deeper": tree.cut}
    return [mark for mark, applies in said.items() if applies]


def _more(number: int) -> list[str]:
    return [f"  … {counted(number, 'more row')}"] if number > 0 else []
