"""The one resolver: it evaluates the terms of every language, and turns sites into edges.

An answer depends on the repository's facts alone, never on what was resolved before it, and comes with the
keys of all that it read. Start at `resolver.py`. `engine` holds the memo and records reads, `infer` gives
terms their values, and `emit` makes rows of those.
"""
