"""The hooks that a plugin implements. Plugins are found through the `codegraph` entry point group."""

from collections.abc import Callable

import pluggy

from codegraph.plugin.framework import Framework
from codegraph.plugin.language import Language
from codegraph.plugin.regions import Host

hookspec = pluggy.HookspecMarker("codegraph")
hookimpl = pluggy.HookimplMarker("codegraph")
"""Marks a plugin's `register_languages` or `register_frameworks`."""


@hookspec
def register_languages(register: Callable[[Language | Host], None]) -> None:
    """Call `register` with each language and host that the plugin provides."""


@hookspec
def register_frameworks(register: Callable[[Framework], None]) -> None:
    """Call `register` with each framework that the plugin knows."""
