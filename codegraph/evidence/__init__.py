"""Evidence: what real runs showed. It is user data, kept apart from the graph."""
