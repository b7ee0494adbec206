"""A repository's settings: `codegraph.toml`, or else `[tool.codegraph]` in `pyproject.toml`.

They are data. `include` and `exclude` belong to discovery; some only shape questions; the rest are for
the languages, which declare them. A setting that would do nothing is refused, since it may be a misspelt
exclusion or rule.
"""

import difflib
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

import msgspec

from codegraph.errors import CodegraphError, InvalidArgument, InvalidSettings
from codegraph.indexing.files.text import decode
from codegraph.indexing.files.tree import MISSING, FileTree, Unreadable
from codegraph.limits import MIN_WORKER_BYTES

SETTINGS_FILES = ("codegraph.toml", "pyproject.toml")
_NOT_FOR_THE_GRAPH = ("flows", "notes", "rules", "unused", "worker_memory")
CORE_SETTINGS = ("exclude", "hosts", "include", "members", *_NOT_FOR_THE_GRAPH)


def read_settings(tree: FileTree, known: Collection[str] | None = None, folder: str = "") -> dict[str, Any]:
    """The settings in `folder`. Unreadable or unknown ones raise, as they might exclude anything."""
    own, shared = (folder + name for name in SETTINGS_FILES)
    own_data, shared_data = tree.read([own, shared])
    table = _table_in(shared, decode(shared_data)) if isinstance(shared_data, bytes) else {}
    if own_data is MISSING:
        return _checked(shared, table, known)
    if isinstance(own_data, Unreadable):
        raise InvalidSettings(f"{own} is not used: {own_data.reason}.")
    if table:
        raise InvalidSettings(f"Both {own} and [tool.codegraph] in {shared} hold settings. Keep them in one.")
    settings = _parse(own, decode(own_data))
    if prefix := next((name for name in ("tool", "codegraph") if name in settings), None):
        raise InvalidSettings(
            f"{own} has a [{prefix}] table. Drop it: write [rules], not [tool.codegraph.rules]."
        )
    return _checked(own, settings, known)


def _table_in(path: str, text: str) -> object:
    """The `tool.codegraph` table of a `pyproject.toml`."""
    if "graph" not in text:
        return {}
    try:
        content = _parse(path, text)
    except InvalidSettings:
        if "tool.codegraph" in text:
            raise
        return {}
    tools = content["tool"] if isinstance(content.get("tool"), dict) else {}
    misplaced = [f"tool.{name}" for name in ("code-graph", "code_graph", "codegraph-core") if name in tools]
    misplaced += ["codegraph"] * ("codegraph" in content)
    if misplaced:
        raise InvalidSettings(
            f"{path} has a [{misplaced[0]}] table, which is not read. Call it [tool.codegraph]."
        )
    return tools.get("codegraph", {})


def check_names(given: Iterable[str], known: Collection[str], what: str, error: type[CodegraphError]) -> None:
    """Refuse the first name that is not known, with the nearest that is."""
    for name in given:
        if name not in known:
            nearest = "".join(
                f"Did you mean {each!r}? " for each in difflib.get_close_matches(name, known, 1)
            )
            raise error(f"{name!r} is not {what}. {nearest}There are: {', '.join(sorted(known))}.")


def rebased(patterns: Iterable[str], below: Sequence[str], prefix: str = "") -> list[str]:
    """Globs for a folder, as they apply inside the subfolder whose path has the parts `below`.

    For `below=["src"]`, `src/secret/` gives `/secret/` and `*.gen.ts` gives `/**/*.gen.ts`. A glob that
    names the subfolder itself gives nothing, since the user has asked for that folder.
    """
    result = []
    for pattern in (each.strip() for each in patterns if not each.startswith("#")):
        sign, glob = "!" * pattern.startswith("!"), pattern.removeprefix("!").rstrip("/")
        parts = glob.lstrip("/").split("/") if "/" in glob else ["**", glob]
        end = "/" * pattern.endswith("/")
        result += [f"{sign}/{prefix}{'/'.join(rest)}{end}" for rest in _remainders(parts, below) if glob]
    return result


def _remainders(parts: Sequence[str], below: Sequence[str]) -> Iterator[Sequence[str]]:
    if parts and not below:
        yield parts
    elif parts and parts[0] == "**":
        yield from _remainders(parts, below[1:])
        yield from _remainders(parts[1:], below)
    elif parts and fnmatchcase(below[0], parts[0]):
        yield from _remainders(parts[1:], below[1:])


def overrides_of(include: object, exclude: object, settings: Mapping[str, Any]) -> dict[str, Any]:
    """A caller's arguments as settings, in the plain form that a settings file would give."""
    try:
        overrides: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(settings, order="sorted"))
    except TypeError as error:
        raise InvalidArgument(f"Settings must be plain data, such as strings and lists: {error}") from error
    _check_memory(overrides, "", InvalidArgument)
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
    return {name: value for name, value in settings.items() if name not in _NOT_FOR_THE_GRAPH}


def _check_memory(settings: Mapping[str, Any], where: str, error: type[CodegraphError]) -> None:
    least = MIN_WORKER_BYTES // 2**20
    if (given := settings.get("worker_memory")) is not None and (type(given) is not int or given < least):
        raise error(f"worker_memory{where} takes a whole number of MiB from {least} up, not {given!r}.")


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


def _checked(path: str, settings: object, known: Collection[str] | None) -> dict[str, Any]:
    if not isinstance(settings, dict):
        raise InvalidSettings(f"tool.codegraph in {path} must be a table.")
    check_names(settings, known or settings, f"a setting, in {path}", InvalidSettings)
    _check_memory(settings, f" in {path}", InvalidSettings)
    for table in ("flows", "rules", "unused"):
        if isinstance(settings.get(table), dict) and (
            strays := settings[table].keys() & {"include", "exclude"}
        ):
            raise InvalidSettings(
                f"{min(strays)} in {path} is part of the [{table}] table. Move it above that."
            )
    for name in settings.keys() & {"include", "exclude"}:
        settings[name] = _globs(settings[name], f"{name} in {path}", InvalidSettings)
    return settings
