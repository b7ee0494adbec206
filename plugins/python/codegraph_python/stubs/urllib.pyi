"""Leads to the stub of `urllib.parse`."""
