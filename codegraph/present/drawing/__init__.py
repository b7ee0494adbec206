"""Answers as pictures: what fits, where it goes, and the SVG."""
