"""The methods of `Graph`, by topic. Each checks its arguments, takes a snapshot and asks an analysis."""
