"""Jupyter notebooks are indexed as Python, and cited by cell."""

import json
import re

import pytest

import codegraph
from codegraph.tools import Toolbox

LIBRARY = "".join(f"def {name}(*_): ...\n" for name in ("load", "fit", "plot", "score", "shell", "text"))
CELLS = [
    ("markdown", "# Title\nCalls text() in prose."),
    ("code", "%matplotlib inline\n!pip install x \\\n  shell()\nfrom lib import *\n%run ./tools/setup.py"),
    ("code", "rows = load()\nfiles = !ls\nload?\nif files:\n    %cd /tmp\n    prepare()"),
    ("code", "%%time\ndef train():\n    fit(rows)\ntrain()"),
    ("code", "%%bash\nshell() { true; }"),
    ("code", "best = %timeit -o -n 3 score(rows)\nlabel = ('%s'\n  % plot())\n'''\n%time text()\n'''"),
    ("code", "display(await train())"),
]


def notebook(cells, language="python"):
    cells = [{"cell_type": kind, "source": text.splitlines(True), "outputs": []} for kind, text in cells]
    return json.dumps({"cells": cells, "metadata": {"kernelspec": {"language": language}}}, indent=1)


@pytest.fixture(scope="module")
def graph():
    return codegraph.index_sources(
        {
            "lib.py": LIBRARY,
            "tools/setup.py": "def prepare(): ...",
            "study.ipynb": notebook(CELLS),
            "other.ipynb": notebook([("code", "x <- load()")], "R"),
            "broken.ipynb": "[1]",
        }
    )


def test_calls_are_cited_by_cell(graph):
    def callers(name):
        return [hit.symbol.id.removeprefix("study.ipynb::") for hit in graph.callers(name)]

    assert callers("load") == callers("prepare") == ["<cell 3>"]
    assert callers("fit") == ["train"]
    assert callers("train") == ["<cell 4>", "<cell 7>"]
    assert callers("score") == callers("plot") == ["<cell 6>"]
    assert callers("shell") == callers("text") == []
    assert not graph.unresolved()


def test_source_is_the_code_and_not_the_json(graph):
    assert graph.source("train") == "def train():\n    fit(rows)"
    assert graph.source("study.ipynb::<cell 4>") == "# %% cell 4\n" + CELLS[3][1]
    (hit,) = graph.callers("score")
    assert "score(rows)" in graph.source("study.ipynb").splitlines()[hit.line - 1]


def test_a_tool_cites_the_cell(graph):
    assert "(cell 4)  <cell 4>" in Toolbox(graph).call("trace", {"name": "train"}).text
    assert re.search(
        r"study.ipynb:\d+ \(cell \d\)  train", Toolbox(graph).call("trace", {"name": "fit"}).text
    )


def test_the_envelope_cites_the_cell(graph):
    rows = Toolbox(graph).call("trace", {"name": "train"}).envelope["results"]
    assert {row["part"] for row in rows if row["name"].startswith("<cell")} == {"cell 4", "cell 7"}


def test_what_a_cell_uses_is_not_unused(graph):
    dead = {hit.symbol.name for hit in graph.unused(library=False)}
    assert dead & {"load", "fit", "train", "<cell 3>", "shell"} == {"shell"}


def test_only_a_broken_notebook_is_reported(graph):
    (problem,) = graph.diagnostics
    assert problem.file == "broken.ipynb"
    assert problem.message.startswith("skipped: not a valid notebook") and "\n" not in problem.message
