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

MAX_EXTERNAL_NAME_CHARACTERS = 200
"""Beyond this, a further member replaces the last part of an external name."""

MAX_INFERENCE_DEPTH = 5
"""Nesting to which a parameter's type is matched against an argument."""

MAX_STRUCTURAL_MEMBERS = 4
"""Members of an interface that an unrelated class is matched against to learn type arguments."""

MAX_FLOW_VALUES = 200
"""Values taken from one slot. A parameter with more is a utility's, and says little about a call."""

MAX_FLOW_STEPS = 4
"""Members and calls followed from an untyped parameter to a call site."""

MAX_FLOW_SLOTS = 64
"""Parameters and fields searched for the values that reach one call site."""

RESOLVER_STACK_FRAMES = 30_000
"""Python frames that resolution may use: room for chains of some thousands of calls."""

# Questions

MAX_NAMED_CANDIDATES = 8
"""Symbols that an error's message names. More would bury the advice."""

MAX_SEARCH_WORDS = 16
"""Words of a search that the store filters by. SQLite bounds the depth of a condition."""

# Python

MAX_CONSTANT_CHARACTERS = 400
"""A string's text is kept for routes, keys and names. A longer one is data, and would swell the facts."""
