"""Loading plugins, and what the indexer gives to their hooks."""
