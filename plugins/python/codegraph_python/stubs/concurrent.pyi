"""Leads to the stub of `concurrent.futures`."""
