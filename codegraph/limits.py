"""Every limit, with its reason."""

# Facts

MAX_SIGNATURE_CHARACTERS = 400
"""A signature is one line of an outline; a constant's whole value would drown it."""

# Resolution. Each bound depends on the source alone, so answers do not depend on order or timing.

MAX_VALUES = 24
"""Alternatives kept for one expression. Wider unions are rare, and they multiply along a chain."""

MAX_TYPE_DEPTH = 6
"""Nesting of type arguments. A recursive generic would otherwise grow without end."""

MAX_EXTERNAL_STEPS = 3
"""Calls spelled out in an external name. A longer fluent chain keeps the name that it has reached."""

MAX_FLOW_STEPS = 4
"""Members and calls followed from an untyped parameter to a call site."""

MAX_FLOW_SLOTS = 64
"""Parameters and fields searched for the values that reach one call site."""

RESOLVER_STACK_FRAMES = 30_000
"""Python frames that resolution may use: room for chains of some thousands of calls."""
