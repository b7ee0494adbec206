"""The javascript frontend."""
