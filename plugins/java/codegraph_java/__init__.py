"""The java frontend."""
