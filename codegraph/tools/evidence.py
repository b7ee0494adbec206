"""The tool for the records of real runs."""

from pathlib import Path
from typing import Annotated, Literal

from codegraph.analysis.parameters import About, Role
from codegraph.analysis.question import SideEffect, Topic, question
from codegraph.errors import InvalidArgument
from codegraph.graph import Graph
from codegraph.present.text import Document, describe

Action = Annotated[Literal["list", "add", "remove", "plugin"], About("What to do.", positional=True)]
_PLUGIN = Path(__file__).parents[1] / "evidence" / "recorder" / "pytest_codegraph.py"


@question(
    Topic.CHANGE,
    "add .coverage",
    "add cover.out --test TestLogin",
    "list",
    "remove 4f2a9c01be77",
    "plugin",
    effect=SideEffect.ALTERS,
    options=(),
)
def evidence(
    graph: Graph,
    action: Action = "list",
    file: Annotated[list[str], About("Files to add, or ids to remove.", Role.INPUT, positional=True)]
    | None = None,
    *,
    test: Annotated[str, About("The test that the run was of.", Role.SYMBOL)] | None = None,
) -> Document:
    """Add, list or remove records of real runs: coverage.py data, Go cover profiles, LCOV or JaCoCo XML.
    `plugin` says where the pytest plugin is, which also records calls.
    """
    if bool(file) != (action in ("add", "remove")):
        raise InvalidArgument(f"evidence {action} {'takes no' if file else 'needs a'} file.")
    if action == "add":
        return describe([graph.evidence.add(each, test=test) for each in file or ()], "Added")
    if action == "remove":
        # An id arrives as a path, since the two share an argument.
        names = [path if _is_source(graph, path) else Path(path).name for path in file or ()]
        for name in names:
            graph.evidence.remove(name)
        return Document(summary={"removed": names})
    if action == "plugin":
        usage = (
            "Put its folder on PYTHONPATH, or copy it into the project, and run: pytest -p pytest_codegraph"
        )
        return Document(summary={"plugin": _PLUGIN}, remarks=[usage])
    return describe(graph.evidence.all(), "Evidence")


def _is_source(graph: Graph, path: str) -> bool:
    return any(run.source == path for run in graph.evidence.all())
