"""Answers as text, HTML, drawings, tables and files. A form's module is imported when it is first used."""

from typing import Any

_FORMS = {
    "repr": "reprs:short_repr",
    "html": "pages:page",
    "pandas": "tables:data_frame",
    "csv": "tables:csv_text",
    "networkx": "interchange:multigraph",
    "graphml": "interchange:graphml",
    "mermaid": "diagrams:mermaid",
    "dot": "diagrams:dot",
    "drawing": "pages:Drawing",
    "svg": "svg:svg_document",
    "file": "files:export",
}


def present(form: str, *arguments: object) -> Any:
    """An answer in one of its forms. This is the presenter that `codegraph.display` leaves open."""
    from pkgutil import resolve_name

    return resolve_name(f"{__name__}.{_FORMS[form]}")(*arguments)
