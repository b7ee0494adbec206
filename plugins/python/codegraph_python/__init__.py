"""The python frontend."""
