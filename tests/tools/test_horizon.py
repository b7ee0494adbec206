"""A page of a very large impact comes from a shallow walk, and says so."""

import pytest

import codegraph
from codegraph.tools import Toolbox

CHAIN = "def f0(): ...\n" + "".join(f"def f{n + 1}(): f{n}()\n" for n in range(6))
TESTS = "import a\n" + "".join(f"def test_{n}_{m}(): a.f{n}()\n" for n in range(7) for m in range(3))


@pytest.fixture(scope="module")
def graph():
    return codegraph.index_sources({"a.py": CHAIN, "test_a.py": TESTS})


@pytest.mark.parametrize("tool", ["tests", "impact"])
def test_only_a_page_of_a_large_answer_stops_early(graph, tool, monkeypatch):
    def ask(paged=True, **arguments):
        answer = Toolbox(graph, tools="all", paged=paged).call(tool, {"name": "f0", **arguments})
        return answer.envelope, "users were followed for only 2 steps" in answer.text

    whole, stopped = ask(limit=2)
    assert not stopped
    monkeypatch.setattr("codegraph.tools.horizon.MAX_PAGED_EDGES", 20)
    monkeypatch.setattr("codegraph.tools.horizon.SHALLOW_WALK_EDGES", 8)
    near, stopped = ask(limit=2)
    assert stopped and near["results"] == whole["results"] and near["total"] < whole["total"]
    for arguments in ({"limit": 2, "depth": 99}, {"limit": 2, "offset": 10}, {"paged": False}):
        envelope, stopped = ask(**arguments)
        assert (envelope["totals"], stopped) == (whole["totals"], False)


def test_counted_edges_follow_edits_and_exports(tmp_path):
    sources = {
        "a.py": "import os\nclass A:\n def m(self): os.getcwd()\n"
        "class B(A):\n def m(self): ...\ndef run(x): x.m()"
    }
    graph = codegraph.index_sources(sources)
    for user in ("a.run(a.A())", "a.run(a.B()); a.B().m()"):
        sources["b.py"] = f"import a\n{user}"
        graph.refresh()
        graph.export(tmp_path / "graph.json")
        assert graph.stats() == codegraph.load(tmp_path / "graph.json").stats()
    assert graph.stats().possible_edges and graph.stats().external_edges
