"""Notes: what people and agents know about symbols. They are user data, kept apart from the graph."""
