"""Evidence from real runs of pytest, with our plugin and with coverage.py."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import codegraph
from codegraph.tools import Toolbox

FILES = {
    "shop.py": """
        RATE = 2

        def on_paid(
            amount=int("1"),
        ):
            if amount > 100:
                return 0
            return amount * RATE

        def on_refund():
            return -1

        def fire(event):
            return eval("".join(reversed(event)))()

        def connect():
            return "open"

        def rarely():
            return 3
    """,
    "test_shop.py": """
        import pytest
        import shop

        @pytest.fixture
        def database():
            return shop.connect()

        @pytest.mark.parametrize("event", ["diap_no"], ids=["a|b::c"])
        def test_paid(event, database):
            assert shop.fire(event) == 2

        class Shared:
            def test_refund(self):
                assert shop.fire("dnufer_no") or shop.rarely()

        class TestRefund(Shared):
            pass
    """,
}
PLUGIN = Path(codegraph.__file__).parent / "evidence/recorder"
RECORDERS = {
    "codegraph-run.json": ["-p", "pytest_codegraph"],
    ".coverage": ["-p", "pytest_cov.plugin", "--cov=.", "--cov-context=test", "--cov-report="],
}


def run(root, *arguments):
    environment = os.environ | {"PYTHONPATH": str(PLUGIN), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    subprocess.run([sys.executable, *arguments], cwd=root, env=environment, check=True, capture_output=True)


def names(rows):
    return [row.symbol.name for row in rows]


@pytest.fixture(scope="module")
def reports(project):
    root = project(FILES).root
    run(root, "-m", "pytest", *(word for words in RECORDERS.values() for word in words))
    return root


@pytest.fixture
def graph(project):
    return project(FILES)


def edit(graph, name, old, new):
    (graph.root / name).write_text((graph.root / name).read_text().replace(old, new))
    graph.refresh()


@pytest.mark.parametrize("report", RECORDERS)
def test_a_run_tells_which_tests_run_what(graph, reports, report):
    assert "on_paid" in names(graph.unused(library=False)) and "rarely" not in names(graph.untested())
    with pytest.raises(codegraph.EvidenceError, match="No record"):
        graph.tests("on_paid", observed=True)
    added = graph.evidence.add(reports / report)
    assert (added.tests, added.stale, added.left_out) == (2, (), ())

    assert (
        names(graph.tests("on_paid", observed=True))
        == names(graph.tests("RATE", observed=True))
        == ["test_paid"]
    )
    assert names(graph.tests("on_refund", observed=True)) == ["test_refund"]
    assert [hit.reason for hit in graph.tests("connect", observed=True)] == ["observed_fixture"]
    assert graph.tests("rarely", observed=True) == [] and not graph.tests("rarely", observed=True).lower_bound
    assert [(hit.symbol.name, hit.reason) for hit in graph.untested()] == [("rarely", "observed")]
    assert graph.unused(library=False) == []

    assert graph.evidence.add(reports / report).id == added.id and len(graph.evidence.all()) == 1
    graph.evidence.remove(reports / report)
    assert graph.evidence.all() == [] and "on_paid" in names(graph.unused(library=False))


def test_observed_calls_survive_edits_and_are_marked_where_the_code_changed(graph, reports):
    def callers(name):
        return [(hit.symbol.name, hit.line, hit.reason) for hit in graph.callers(name)]

    assert callers("on_paid") == []
    graph.evidence.add(reports / "codegraph-run.json")
    assert callers("on_paid") == [("fire", 14, "observed")]
    assert callers("connect") == [("database", 6, "")]
    assert "test_paid" in names(graph.tests("on_paid"))
    assert graph.callers("on_paid", confidence="exact") == []

    edit(graph, "shop.py", "RATE = 2", "import os\nRATE = 2")
    edit(graph, "shop.py", "on_paid", "when_paid")
    assert callers("when_paid") == [("fire", 15, "observed")] and graph.evidence.all()[0].stale == ()
    edit(graph, "shop.py", "reversed(event)", "event")
    assert callers("when_paid") == [("fire", 14, "observed_stale")]
    assert graph.evidence.all()[0].stale == ("shop.py::fire",)


def test_review_chooses_the_tests_that_ran_the_change_and_the_new_ones(graph, reports):
    graph.evidence.add(reports / ".coverage")
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Start"]):
        subprocess.run(["git", *identity, *command], cwd=graph.root, check=True)
    edit(graph, "shop.py", "    return -1", "    return fresh()\n\ndef fresh():\n    return -2")
    edit(graph, "test_shop.py", "class Shared", "def test_new(): ...\n\nclass Shared")
    expected = [("test_refund", "observed_stale"), ("test_new", "changed_test")]
    assert [(hit.symbol.name, hit.reason) for hit in graph.review(observed=True).tests] == expected
    assert names(graph.tests("fresh", observed=True)) == ["test_refund", "test_new"]


def test_coverage_without_contexts_tells_what_is_covered(graph):
    run(graph.root, "-m", "coverage", "run", "--branch", "-m", "pytest")
    graph.evidence.add(graph.root / ".coverage")
    covered = {row.symbol.name: (row.ran, row.coverage) for row in graph.hotspots("complexity")}
    assert covered["on_paid"] == (True, 2 / 3) and covered["rarely"] == (False, 0)
    assert names(graph.untested()) == ["rarely"]
    with pytest.raises(codegraph.EvidenceError, match="contexts"):
        graph.tests("on_paid", observed=True)


@pytest.mark.parametrize("report", RECORDERS)
def test_a_file_that_was_edited_after_the_run_is_not_misread(graph, reports, report):
    edit(graph, "shop.py", "RATE = 2", "RATE = 2\n\n\n")
    added = graph.evidence.add(reports / report)
    assert "shop.py::on_paid" in added.stale and "changed since the run" in added.left_out[0]
    assert all(hit.reason == "" for hit in graph.untested())


def test_the_tool_keeps_evidence_with_the_repository_and_reports_damage(graph, reports, tmp_path):
    def call(root, tool, /, **arguments):
        return Toolbox(codegraph.index(root, cache=False), tools="all").call(tool, arguments)

    shutil.copy(reports / ".coverage", graph.root)
    assert "coverage.py" in call(graph.root, "evidence", action="add", file=".coverage").text
    moved = graph.root.rename(tmp_path / "moved")
    assert "test_shop.py::test_paid" in call(moved, "tests", name="on_paid", observed=True).text

    (added,) = codegraph.index(moved, cache=False).evidence.all()
    for stored in Path(os.environ["CODEGRAPH_HOME"]).glob(f"evidence/*/{added.id}.json"):
        stored.write_text('{"format": 2}')
    assert "its format is 2" in call(moved, "untested").text
    assert call(moved, "doctor").failed
    call(moved, "evidence", action="remove", file=added.id)
    assert codegraph.index(moved, cache=False).evidence.problems == []
