"""The index on disk: its schema, its reads and its writes."""
