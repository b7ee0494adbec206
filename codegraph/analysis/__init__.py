"""The questions, one module each. They read a `Snapshot` and return plain data, never formatted text."""
