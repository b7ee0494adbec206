"""The tables of a JSON export, and how each maps to one in the store. docs/notebooks.md describes them.

To export a further table, add it to `TABLES`; a further column needs a default. Older exports then load
with the table empty or the column at its default, so neither needs a new version of the format.
"""

from functools import cached_property
from typing import Annotated, Any

import attrs
import msgspec

from codegraph.model import SymbolKind
from codegraph.store.ledger import EdgeOrigin


class ExternalName(msgspec.Struct, frozen=True):
    """A name outside the repository, where a symbol's id could stand."""

    external: str


Id = Annotated[str, "The id of a symbol or a file, which the store holds as a key."]
Target = Id | ExternalName
Number = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
Words = tuple[str, ...]


@attrs.frozen
class Column:
    """A field of a row. It is left out at its `default`. `stored` is the store's name, if it has another."""

    name: str
    type: Any
    default: Any = msgspec.NODEFAULT
    stored: str = attrs.field(default=attrs.Factory(lambda self: self.name, takes_self=True))

    @property
    def is_key(self) -> bool:
        """Whether it names a symbol or an external."""
        return self.type in (Id, Id | None, Target, Target | None)


@attrs.frozen(slots=False)
class ArchiveTable:
    """A list of rows under the store's name for it.

    `keyed_by` is the column from which the store's `key` is made. `fillers` gives SQL for the stored
    columns that only a refresh needs.
    """

    name: str
    columns: tuple[Column, ...]
    keyed_by: str = ""
    fillers: dict[str, str] = attrs.field(factory=dict)

    @cached_property
    def row(self) -> Any:
        """The type that checks a row."""
        fields = [(column.name, column.type, column.default) for column in self.columns]
        return msgspec.defstruct(self.name, fields, omit_defaults=True, gc=False)


_SITE = (Column("file", Id), Column("line", Number), Column("column", Number, stored="col"))

TABLES = (
    ArchiveTable("files", (Column("path", str), Column("language", str)), "path", {"digest": "x''"}),
    ArchiveTable(
        "symbols",
        (
            Column("file", Id),
            Column("line", Number),
            Column("id", str),
            Column("name", str),
            Column("qualified_name", str),
            Column("kind", SymbolKind),
            Column("start_line", Number),
            Column("end_line", Number),
            Column("parent", Id | None, None),
            Column("signature", str, ""),
            Column("doc", str, ""),
            Column("exported", bool, False),
            Column("is_test", bool, False),
            Column("traits", Words, ()),
            Column("decorators", Words, ()),
            Column("complexity", Number, 0),
        ),
        keyed_by="id",
    ),
    ArchiveTable(
        "edges",
        (
            *_SITE,
            Column("source", Id),
            Column("target", Target),
            Column("kind", str),
            Column("possible", bool, False),
            Column("reason", str, ""),
            Column("receiver", Target | None, None),
            Column("implied", bool, False),
        ),
        # An export has no `edge_counts`, and joined edges are counted from the table itself.
        fillers={"origin": str(EdgeOrigin.JOINED)},
    ),
    ArchiveTable(
        "unresolved",
        (*_SITE, Column("source", Id), Column("name", str), Column("kind", str), Column("reason", str)),
    ),
    ArchiveTable(
        "routes",
        (
            *_SITE,
            Column("owner", str),
            Column("method", str),
            Column("path", str),
            Column("handler", str),
            Column("framework", str),
            Column("middleware", Words, ()),
            Column("possible", bool, False),
            Column("subtree", bool, False),
            Column("patterns", Words, ()),
            Column("precedence", Words, ()),
            Column("falls_through", bool, False),
            Column("incomplete", bool, False),
            Column("unreachable", str, ""),
            Column("aliases", Words, ()),
            Column("hooks", Words, ()),
            Column("verbs", Words, ()),
        ),
        fillers={"receivers": "''"},
    ),
    ArchiveTable(
        "entries",
        (*_SITE, Column("kind", str), Column("name", str), Column("handler", str), Column("framework", str)),
        fillers={"unit": "''"},
    ),
    ArchiveTable(
        "effects",
        (
            *_SITE,
            Column("owner", str),
            Column("kind", str),
            Column("text", str),
            Column("framework", str),
            Column("method", str, ""),
            Column("possible", bool, False),
        ),
        fillers={"unit": "''"},
    ),
    ArchiveTable(
        "diagnostics", (Column("file", str, stored="path"), Column("message", str)), fillers={"stage": "''"}
    ),
)
