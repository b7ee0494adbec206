"""Calls one plugin's hooks, so that its failure can be told from the others'."""

from typing import Any

import pluggy

from codegraph.plugin import hooks

HOOKS = [name for name, value in vars(hooks).items() if hasattr(value, "codegraph_spec")]


def registered(plugin: object, hook: str) -> list[Any]:
    """What a plugin registers from a hook."""
    manager = pluggy.PluginManager("codegraph")
    manager.add_hookspecs(hooks)
    manager.register(plugin)
    found: list[Any] = []
    getattr(manager.hook, hook)(register=found.append)
    return found


def describe(error: BaseException) -> str:
    """A plugin's exception as a short line that can be stored."""
    return " ".join(f"{type(error).__name__}: {error}".split())[:500].encode(errors="replace").decode()
