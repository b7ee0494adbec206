"""From inferred values to rows: the edges of sites, overrides, and the targets that flow in through slots."""
