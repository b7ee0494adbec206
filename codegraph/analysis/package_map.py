"""A map of the packages that is small enough to look at."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath
from typing import Annotated

import attrs

from codegraph.analysis.architecture import crossings, grouped, unit
from codegraph.analysis.dependencies import Dependency, dependency_rows
from codegraph.analysis.lookup import find_files
from codegraph.analysis.parameters import MERMAID, About, Level, Place, WithTests
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Displayed, Drawable
from codegraph.limits import MAP_PACKAGES
from codegraph.model import Symbol
from codegraph.results import Results
from codegraph.store.reads import key_of


@attrs.frozen
class Package(Displayed):
    """A folder that holds source files; the root is ".". `is_test` if all of them are test code."""

    path: str
    files: int
    symbols: int
    lines: int
    is_test: bool


@attrs.frozen
class PackageMap(Drawable):
    """Packages and how they depend on each other. Each includes its subfolders, unless the map has them."""

    packages: Results[Package]
    dependencies: Results[Dependency]


@question(Topic.EXPORT, "--mermaid", "src/flask --level file", options=(MERMAID,))
def package_map(
    graph: Snapshot,
    of: Place = ".",
    level: Level = "package",
    *,
    depth: Annotated[int, About("Levels of folders; default: what stays legible.", minimum=1)] | None = None,
    tests: WithTests = False,
) -> PackageMap:
    """The packages or files of a folder, and how they depend on each other.

    Folders deeper than `depth` count towards their parent. Test code is left out, unless `tests` is set or
    `of` is all test code.
    """
    every = find_files(graph, of)
    modules = [module for module in every if tests or not module.is_test] or every
    units = {module.file: unit(module.file, level) for module in modules}
    owners = _rolled_up(units, depth) if level == "package" else units
    keys = {key_of(module) for module in modules}
    between = (
        each._replace(source=owners[each.source], target=owners[each.target])
        for each in crossings(graph, keys, into=keys)
    )
    return PackageMap(packages(graph, modules, owners), dependency_rows(graph, grouped(between, "file")))


def packages(graph: Snapshot, modules: Iterable[Symbol], owners: Mapping[str, str]) -> Results[Package]:
    """The sizes of some packages, by path. `owners` gives the package of each module's file."""
    counts = graph.store.count("symbols", "file")
    members = defaultdict(list)
    for module in modules:
        members[owners[module.file]].append(module)
    found: Results[Package] = Results()
    for path, files in sorted(members.items()):
        symbols, lines = sum(counts[key_of(file)] - 1 for file in files), sum(file.end_line for file in files)
        found.append(Package(path, len(files), symbols, lines, all(file.is_test for file in files)))
    return found


def _rolled_up(folders: Mapping[str, str], depth: int | None) -> dict[str, str]:
    """The folder that stands for each file, given the one that holds it."""
    parts = {folder: PurePosixPath(folder).parts for folder in set(folders.values())}

    def at(length: int) -> set[tuple[str, ...]]:
        return {each[:length] for each in parts.values()}

    lengths = range(max(map(len, parts.values()), default=0) + 1)
    shared = max((n for n in lengths if len(at(n)) == 1), default=0)
    fitting = max(n for n in lengths if len(at(n)) <= MAP_PACKAGES)
    length = max(fitting, shared + 1) if depth is None else shared + depth
    return {file: "/".join(parts[folder][:length]) or "." for file, folder in folders.items()}
