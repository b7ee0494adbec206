"""The go frontend."""
