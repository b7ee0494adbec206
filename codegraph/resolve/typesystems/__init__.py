"""Type systems: assignability, overload resolution and overriding, as a strategy that a language picks.

Inference reaches one through `Unit.types`. Plugins import them from `codegraph.plugin.typesystems`.
"""
