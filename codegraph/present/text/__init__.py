"""Answers as text, for terminals and agents: `describe` one, take a `Page` of it, and `render` that."""

from codegraph.present.document import Document, Page, Section
from codegraph.present.style import Style
from codegraph.present.text.describe import describe
from codegraph.present.text.layout import render

__all__ = ["Document", "Page", "Section", "Style", "describe", "render"]
