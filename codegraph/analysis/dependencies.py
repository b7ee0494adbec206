"""What files and packages use, and what uses them."""

from collections.abc import Mapping

import attrs

from codegraph.analysis.architecture import crossings, grouped, production_files
from codegraph.analysis.lookup import find_files
from codegraph.analysis.parameters import DRAWING, Level, Place, WithTests
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Displayed
from codegraph.model import Edge
from codegraph.results import Results
from codegraph.store.reads import Link, key_of


@attrs.frozen
class Dependency(Displayed):
    """One file or package uses another at `count` sites. `edge` is the first of them."""

    source: str
    target: str
    count: int
    edge: Edge


@question(
    Topic.WHOLE,
    "src/flask/app.py",
    "--level package --mermaid",
    title="Dependencies of {path}",
    options=DRAWING,
)
def dependencies(
    graph: Snapshot, of: Place | None = None, level: Level = "file", *, tests: WithTests = False
) -> Results[Dependency]:
    """What a file or folder uses outside itself; with no path, every dependency.

    What test code uses is left out, unless `tests` is set or `of` is all test code.
    """
    modules = find_files(graph, "." if of is None else of)
    tests = tests or all(module.is_test for module in modules)
    found = crossings(graph, {key_of(module) for module in modules if tests or not module.is_test})
    inside = set() if of is None else {module.file for module in modules}
    return dependency_rows(graph, grouped((each for each in found if each.target not in inside), level))


@question(Topic.WHOLE, "src/flask/ctx.py", title="Dependents of {path}", options=DRAWING)
def dependents(
    graph: Snapshot, of: Place, level: Level = "file", *, tests: WithTests = False
) -> Results[Dependency]:
    """What uses a file or folder from outside it.

    Test code is left out as in `dependencies`.
    """
    modules = find_files(graph, of)
    tests = tests or all(module.is_test for module in modules)
    users = set(graph.store.paths) if tests else production_files(graph)
    inside = {key_of(module) for module in modules}
    return dependency_rows(graph, grouped(crossings(graph, users - inside, into=inside), level))


def dependency_rows(graph: Snapshot, groups: Mapping[tuple[str, str], list[Link]]) -> Results[Dependency]:
    """A row for each pair of files or packages, given the links between them."""
    edges = graph.edges([links[0] for links in groups.values()])
    rows = zip(groups.items(), edges, strict=True)
    return Results(Dependency(*pair, len({link[:3] for link in links}), edge) for (pair, links), edge in rows)
