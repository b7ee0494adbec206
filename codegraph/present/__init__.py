"""Answers as text, HTML, drawings, tables and files."""
