"""Answers as text, HTML, drawings, tables and files. A form's module is imported when it is first used."""

from typing import Any

_FORMS = {
    "repr": "reprs:short_repr",
    "html": "html.pages:page",
    "pandas": "export.tables:data_frame",
    "csv": "export.tables:csv_text",
    "networkx": "export.interchange:multigraph",
    "graphml": "export.interchange:graphml",
    "mermaid": "export.diagrams:mermaid",
    "dot": "export.diagrams:dot",
    "drawing": "html.pages:Drawing",
    "svg": "drawing.svg:svg_document",
    "file": "export.files:export",
}


def present(form: str, *arguments: object) -> Any:
    """An answer in one of its forms. This is the presenter that `codegraph.display` leaves open."""
    from pkgutil import resolve_name

    return resolve_name(f"{__name__}.{_FORMS[form]}")(*arguments)
