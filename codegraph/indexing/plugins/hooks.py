"""Calls one plugin's hooks, so that its failure can be told from the others'."""

import traceback
from pathlib import Path
from typing import Any

import pluggy

from codegraph.limits import TRACEBACK_FRAMES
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


def describe_with_traceback(error: BaseException) -> str:
    """The same, with the innermost frames for the plugin's author. It holds no absolute path."""
    frames = traceback.extract_tb(error.__traceback__)[1:][-TRACEBACK_FRAMES:]
    steps = [f"{'/'.join(Path(each.filename).parts[-2:])}:{each.lineno} in {each.name}" for each in frames]
    return (
        f"{describe(error)}. Traceback, most recent call last: {' > '.join(steps)}"
        if steps
        else describe(error)
    )
