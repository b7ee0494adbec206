"""The tool that writes a baseline for `check`."""

from typing import Annotated

from codegraph.analysis.parameters import About, Role
from codegraph.analysis.question import SideEffect, Topic, question
from codegraph.graph import Graph
from codegraph.present.text import Document


@question(Topic.WHOLE, "codegraph-baseline.json", effect=SideEffect.ALTERS, rows=None)
def baseline(graph: Graph, file: Annotated[str, About("The file to write.", Role.OUTPUT)]) -> Document:
    """Write today's violations to a file, so that `check` with that baseline fails only on new ones."""
    return Document(summary={"file": file, "accepted": graph.check().save_baseline(file)})
