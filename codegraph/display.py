"""The base classes that give an answer its repr, its look in a notebook, and its exports.

They hold no presentation: `codegraph.graph` supplies the presenter, so answers need not import it.
"""

import os
from collections.abc import Callable
from typing import Any, ClassVar


class Displayed:
    """Has a short repr and an HTML one. For an attrs class, both follow from its fields."""

    __slots__ = ()
    _presenter: ClassVar[Callable[..., Any]]

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        if "__repr__" in vars(cls):
            del cls.__repr__

    def __repr__(self) -> str:
        return self._text("repr")

    def _repr_html_(self) -> str:
        return self._text("html")

    def _text(self, form: str) -> str:
        return str(Displayed._presenter(form, self))


class Drawable(Displayed):
    """Holds symbols, edges or dependencies, which make a directed graph."""

    __slots__ = ()

    def draw(self) -> Displayed:
        """A picture that a notebook shows inline. A large one is cut to what matters most, and says so."""
        drawing: Displayed = Displayed._presenter("drawing", self)
        return drawing

    def to_networkx(self) -> Any:
        """A `networkx.MultiDiGraph` keyed by id."""
        return Displayed._presenter("networkx", self)

    def to_mermaid(self) -> str:
        """The text of a Mermaid flowchart."""
        return self._text("mermaid")

    def to_dot(self) -> str:
        """The text of a Graphviz digraph."""
        return self._text("dot")

    def to_graphml(self) -> str:
        """The text of a GraphML document."""
        return self._text("graphml")

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write a file in the format of its suffix: .mmd, .dot, .graphml, .svg or, for a list, .csv."""
        Displayed._presenter("file", self, path)


class Tabular(Drawable):
    """A list of records."""

    __slots__ = ()

    def to_pandas(self) -> Any:
        """A `pandas.DataFrame` with a row for each record. A symbol's fields become columns."""
        return Displayed._presenter("pandas", self)

    def to_csv(self) -> str:
        """The text of a CSV file with the columns of `to_pandas`. No cell can run as a formula."""
        return self._text("csv")
