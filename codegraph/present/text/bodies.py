"""Text in a format of its own, such as a diagram or an export. It is never cut in the middle."""

from codegraph.analysis.cycles import Cycle
from codegraph.analysis.dependencies import Dependency
from codegraph.analysis.package_map import Package
from codegraph.errors import InvalidArgument
from codegraph.model import Edge, Hit, Route, Symbol
from codegraph.present.document import Nested, Page
from codegraph.present.style import Style
from codegraph.present.text.layout import fitted, footer
from codegraph.results import Results

_DRAWN = (Symbol, Hit, Edge, Package, Dependency, Cycle, Route)


def drawing(page: Page, style: Style) -> str:
    """A Mermaid flowchart of as many rows as fit. A comment says if there are more."""

    def write(part: Page) -> str:
        shown = [section.rows[at] for section, rows in part.parts() if not section.aside for at in rows]
        items = [row.item if isinstance(row, Nested) else row for row in shown]
        chart = Results(x for x in items if isinstance(x, _DRAWN)).to_mermaid()
        more = footer(part, style)
        return f"{chart}%% {more}" if more else chart.rstrip("\n")

    return fitted(page, style, write)


def body_text(body: str, style: Style) -> str:
    """The body, if the budget holds it."""
    if style.budget is not None and len(body) > style.budget:
        raise InvalidArgument(
            f"The answer has {len(body)} characters, and the limit is {style.budget}. Write it to a file."
        )
    return body.rstrip("\n")
