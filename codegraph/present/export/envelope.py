"""A page as plain data, for the JSON envelope. A row of a kind with no entry here gives its fields."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from functools import singledispatch
from typing import Any

import attrs

from codegraph.analysis.error_sites import ErrorSite
from codegraph.model import Hit, Route, Symbol
from codegraph.present.document import Excerpt, Nested, place_of, symbol_of
from codegraph.present.text import Page, Section
from codegraph.present.text.sources import Sources

Record = dict[str, Any]


def page_fields(page: Page, sources: Sources | None) -> Record:
    """`results` holds the paged rows. A section that only qualifies them is a list under its own name."""
    document = page.document
    lists: dict[str, list[Record]] = {"results": [], "candidates": []}
    for section, shown in page.parts():
        rows = [_row(section.rows[position], section, sources) for position in shown]
        lists.setdefault(section.name if section.aside else "results", []).extend(rows)
    totals: Counter[str] = Counter()
    for section in document.sections:
        totals[section.name] += section.total
    return {
        **lists,
        "total": page.total,
        "truncated": page.size < page.total,
        "next_offset": page.next_offset,
        "totals": dict(totals),
        "summary": _plain(document.summary),
        "remarks": list(document.remarks),
        **({} if document.body is None else {"text": document.body}),
    }


def _row(row: object, section: Section, sources: Sources | None) -> Record:
    record = _record(row)
    if "file" not in record and (place := sources.place(row) if sources else place_of(row)):
        record["file"], record["line"] = place
    if sources and (place := sources.place(row)) and (part := sources.part(*place)):
        record["part"] = part
    if section.name != "results" and not section.aside:
        record["section"] = section.name
    if section.subject:
        record["subject"] = section.subject.id
    return record


@singledispatch
def _record(row: Any) -> Record:
    if not attrs.has(type(row)):
        return {"value": _plain(row)}
    fields, symbol = attrs.asdict(row, recurse=False), symbol_of(row)
    if symbol is None:
        return dict(_plain(fields))
    own = {name: _plain(value) for name, value in fields.items() if name != "symbol"}
    return _record(symbol) | ({"symbol_file": symbol.file} if "file" in own else {}) | own


@_record.register
def _symbol(row: Symbol) -> Record:
    return {
        "id": row.id,
        "name": row.name,
        "kind": str(row.kind),
        "file": row.file,
        "line": row.line,
        "start_line": row.start_line,
        "end_line": row.end_line,
        "signature": row.signature,
        "is_test": row.is_test,
    }


@_record.register
def _hit(row: Hit) -> Record:
    """`file` and `line` are the site. The span is the symbol's, in `symbol_file`."""
    fields = attrs.asdict(
        row, recurse=False, filter=lambda field, _: field.name not in ("symbol", "kind", "chain")
    )
    record: Record = (
        _symbol(row.symbol) | {"symbol_file": row.symbol.file, "edge": str(row.kind)} | _plain(fields)
    )
    return record | {"chain": _plain(row.chain)} if len(row.chain) > 1 else record


@_record.register
def _route(row: Route) -> Record:
    """`file` and `line` are where it is registered. The id and the span are the handler's."""
    fields = _plain(attrs.asdict(row, recurse=False))
    ids = {"handler": row.handler.id, "middleware": [each.id for each in row.middleware]}
    return _symbol(row.handler) | {"name": row.name, "symbol_file": row.handler.file} | dict(fields) | ids


@_record.register
def _error_site(row: ErrorSite) -> Record:
    """A common error has hundreds of entry points, so each is only named and cited."""
    entries = [
        {"kind": str(e.kind), "name": e.name, "file": e.file, "line": e.line} for e in row.entry_points
    ]
    return _record.dispatch(object)(attrs.evolve(row, entry_points=())) | {"entry_points": entries}


@_record.register
def _nested(row: Nested) -> Record:
    return _record(row.item) | {"level": row.level, "repeated": row.repeated, "cut": row.cut}


@_record.register
def _excerpt(row: Excerpt) -> Record:
    return _symbol(row.symbol) | {
        "doc": row.symbol.doc,
        "source_line": row.first,
        "source": "\n".join(row.lines),
    }


def _plain(value: Any) -> Any:
    match value:
        case None | bool() | int() | float():
            return value
        case Mapping():
            return {str(name): _plain(each) for name, each in value.items()}
        case list() | tuple():
            return [_plain(each) for each in value]
        case datetime():
            return value.isoformat()
    return _record(value) if attrs.has(type(value)) else str(value)
