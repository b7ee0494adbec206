"""Answers as text, for terminals and agents: `describe` one, take a `Page` of it, and `render` that."""

from codegraph.present.text import application as application
from codegraph.present.text.describe import describe
from codegraph.present.text.document import Document, Page, Section
from codegraph.present.text.layout import render
from codegraph.present.text.style import Style

__all__ = ["Document", "Page", "Section", "Style", "describe", "render"]
