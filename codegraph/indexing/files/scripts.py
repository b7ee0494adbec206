"""Source files that a language knows by their name, `#!` line or companion, and not by an extension."""

import re
from collections.abc import Callable, Collection

from codegraph.indexing.files.tree import FileTree
from codegraph.indexing.plugins.languages import Languages
from codegraph.limits import SHEBANG_BYTES

_PROGRAM = re.compile(r"(?:.*[/\\])?(.*?)[\d.]*(?:\.exe)?")
"""`/usr/bin/python3.12` is `python`."""


def find_scripts(
    tree: FileTree, paths: Collection[str], languages: Languages, is_wanted: Callable[[str], bool]
) -> dict[str, str]:
    """The name of the language of each. Only wanted files with no extension are opened."""
    scripts, bare = {}, []
    for path in paths:
        name = path[path.rfind("/") + 1 :]
        if (language := languages.of_name(name)) and is_wanted(path):
            scripts[path] = language.name
        elif "." not in name and is_wanted(path):
            bare.append(path)
    for extension, host in languages.hosts.items():
        stems = [path[: -len(extension)] for path in paths if host.companion and path.endswith(extension)]
        beside = {stem + host.companion for stem in stems}.intersection(paths)
        hosted = (path.removesuffix(host.companion) + extension for path in beside if is_wanted(path))
        scripts |= dict.fromkeys(filter(is_wanted, hosted), host.guest)
    interpreters = {program: each.name for each in reversed([*languages]) for program in each.interpreters}
    for path, start in zip(bare, tree.read(bare, SHEBANG_BYTES), strict=True):
        programs = _programs(start) if isinstance(start, bytes) else []
        if known := [interpreters[program] for program in programs if program in interpreters]:
            scripts[path] = known[0]
    return dict(sorted(scripts.items()))


def _programs(start: bytes) -> list[str]:
    """Each word of a `#!` line as a program's name, since a launcher such as `env -S` may come first."""
    line = start.decode("utf-8-sig", "replace").partition("\n")[0]
    words = line[2:].split() if line.startswith("#!") else []
    return [match[1] for match in map(_PROGRAM.fullmatch, words) if match]
