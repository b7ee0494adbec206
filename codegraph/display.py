"""The base classes that give an answer its repr, its look in a notebook, and its exports.

Each method imports its form from `codegraph.present` when it is first called. These are the only imports that
point with the flow of data, and they keep `import codegraph` quick.
"""

import os
from typing import Any, cast


class Displayed:
    """Has a short repr and an HTML one. For an attrs class, both follow from its fields."""

    __slots__ = ()

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        if "__repr__" in vars(cls):
            del cls.__repr__

    def __repr__(self) -> str:
        from codegraph.present.reprs import short_repr

        return short_repr(self)

    def _repr_html_(self) -> str:
        from codegraph.present.html.pages import page

        return page(self)


class Drawable(Displayed):
    """Holds symbols, edges or dependencies, which make a directed graph."""

    __slots__ = ()

    def draw(self) -> Displayed:
        """A picture that a notebook shows inline. A large one is cut to what matters most, and says so."""
        from codegraph.present.html.pages import Drawing

        return Drawing(self)

    def to_networkx(self) -> Any:
        """A `networkx.MultiDiGraph` keyed by id."""
        from codegraph.present.export.interchange import multigraph

        return multigraph(self)

    def to_mermaid(self) -> str:
        """The text of a Mermaid flowchart."""
        from codegraph.present.export.diagrams import mermaid

        return mermaid(self)

    def to_dot(self) -> str:
        """The text of a Graphviz digraph."""
        from codegraph.present.export.diagrams import dot

        return dot(self)

    def to_graphml(self) -> str:
        """The text of a GraphML document."""
        from codegraph.present.export.interchange import graphml

        return graphml(self)

    def export(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write a file in the format of its suffix: .mmd, .dot, .graphml, .svg or, for a list, .csv.

        Without `force`, a file that exists is replaced only if it is an earlier export.
        """
        from codegraph.present.export.files import export_answer

        export_answer(self, path, force)


class Pictured(Displayed):
    """Cards in columns, which a notebook shows inline."""

    __slots__ = ()

    def to_svg(self) -> str:
        """An `<svg>` element for a page, whose colour its text takes."""
        from codegraph.present.drawing.columns import picture_svg

        return str(picture_svg(cast("Any", self)))

    def export(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write an .svg file. Without `force`, a file that exists is replaced only if it is an export."""
        from codegraph.present.export.files import export_picture

        export_picture(cast("Any", self), path, force)


class Reviewable:
    """A verdict on code, in the forms that code review takes. Paths are from the graph's root."""

    __slots__ = ()

    def to_markdown(self) -> str:
        """A short comment for a pull request, with the faults first."""
        return self._written("markdown")

    def to_sarif(self) -> str:
        """The text of a SARIF 2.1.0 log."""
        return self._written("sarif")

    def to_annotations(self) -> str:
        """The workflow commands with which GitHub annotates lines."""
        return self._written("github")

    def _written(self, format: str) -> str:
        from codegraph.present.export.reviews import FORMATS
        from codegraph.present.text import describe

        return FORMATS[format](describe(self, type(self).__name__))


class Tabular(Drawable):
    """A list of records."""

    __slots__ = ()

    def to_pandas(self) -> Any:
        """A `pandas.DataFrame` with a row for each record. A symbol's fields become columns."""
        from codegraph.present.export.tables import data_frame

        return data_frame(self)

    def to_csv(self) -> str:
        """The text of a CSV file with the columns of `to_pandas`. No cell can run as a formula."""
        from codegraph.present.export.tables import csv_text

        return csv_text(self)
