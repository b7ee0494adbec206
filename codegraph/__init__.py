"""A graph of a repository's symbols and edges."""
