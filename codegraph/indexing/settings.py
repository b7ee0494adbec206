"""A repository's settings: `codegraph.toml`, or else `[tool.codegraph]` in `pyproject.toml`.

They are data. `include` and `exclude` belong to discovery; some only shape questions; the rest
are for the languages.
"""

import tomllib
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from codegraph.errors import CodegraphError, InvalidArgument, InvalidSettings
from codegraph.indexing.files.text import decode
from codegraph.indexing.files.tree import MISSING, FileTree, Unreadable

SETTINGS_FILES = ("codegraph.toml", "pyproject.toml")
_FOR_QUESTIONS = ("flows", "notes", "rules", "unused")


def read_settings(tree: FileTree, folder: str = "") -> dict[str, Any]:
    """The settings in `folder`. Ones that cannot be read raise, as they might exclude anything."""
    own, shared = (folder + name for name in SETTINGS_FILES)
    own_data, shared_data = tree.read([own, shared])
    if own_data is not MISSING:
        if isinstance(own_data, Unreadable):
            raise InvalidSettings(f"{own} is not used: {own_data.reason}.")
        return _checked(own, _parse(own, decode(own_data)))
    if isinstance(shared_data, bytes) and "codegraph" in (text := decode(shared_data)):
        try:
            tools = _parse(shared, text).get("tool")
        except InvalidSettings:
            if "tool.codegraph" in text:
                raise
        else:
            return _checked(shared, tools.get("codegraph", {}) if isinstance(tools, dict) else {})
    return {}


def overrides_of(include: object, exclude: object, settings: Mapping[str, Any]) -> dict[str, Any]:
    """A caller's arguments as settings, in the plain form that a settings file would give."""
    try:
        overrides: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(settings, order="sorted"))
    except TypeError as error:
        raise InvalidArgument(f"Settings must be plain data, such as strings and lists: {error}") from error
    for name, value in (("include", include), ("exclude", exclude)):
        if patterns := _globs(value, name, InvalidArgument):
            overrides[name] = patterns
    return overrides


def combined(settings: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    """The caller's settings take the place of the repository's, except that exclusions add up."""
    result = {**settings, **overrides}
    if "exclude" in settings and "exclude" in overrides:
        result["exclude"] = [*settings["exclude"], *overrides["exclude"]]
    return result


def graph_settings(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that can change the graph."""
    return {name: value for name, value in settings.items() if name not in _FOR_QUESTIONS}


def _globs(value: Any, name: str, error: type[CodegraphError]) -> list[str]:
    """One glob or several, as a list of valid ones."""
    patterns: list[Any] = (
        list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    )
    if not all(isinstance(pattern, str) for pattern in patterns):
        raise error(f"{name} takes globs, such as ['docs/', '*.gen.ts'], not {value!r}.")
    if patterns:
        import pathspec

        try:
            pathspec.GitIgnoreSpec.from_lines(patterns)
        except ValueError as cause:
            raise error(f"{name} has a bad glob: {cause}") from cause
    return [pattern.removeprefix(".") if pattern.startswith("./") else pattern for pattern in patterns]


def _parse(path: str, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidSettings(f"{path} is not valid TOML: {error}") from error


def _checked(path: str, settings: object) -> dict[str, Any]:
    if not isinstance(settings, dict):
        raise InvalidSettings(f"tool.codegraph in {path} must be a table.")
    for name in settings.keys() & {"include", "exclude"}:
        settings[name] = _globs(settings[name], f"{name} in {path}", InvalidSettings)
    return settings
