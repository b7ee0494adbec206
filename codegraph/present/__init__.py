"""Answers as text, HTML, drawings, tables and files. `rows` is the model that text and HTML share."""

from codegraph.present import records as records  # Registers their cells.
