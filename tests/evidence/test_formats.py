"""The files in `reports/` were written by go test, c8, Jest and JaCoCo, for the sources beside them."""

import gzip
from pathlib import Path

import pytest

import codegraph

REPORTS = Path(__file__).with_name("reports")
SOURCES = {
    path.relative_to(REPORTS / "project").as_posix(): path.read_text()
    for path in REPORTS.glob("project/**/*.*")
}


@pytest.fixture(scope="module")
def indexed(project):
    return project(SOURCES)


@pytest.fixture
def graph(indexed):
    yield indexed
    for run in indexed.evidence.all():
        indexed.evidence.remove(run)


def saved(tmp_path, name, change=bytes):
    (tmp_path / name).write_bytes(change((REPORTS / name).read_bytes()))
    return tmp_path / name


def observed(graph):
    return {row.symbol.name: row.ran for row in graph.hotspots("complexity") if row.ran is not None}


@pytest.mark.parametrize("name", ["cover.out", "c8.info", "jest.info", "jacoco.xml"])
def test_each_format_tells_what_ran(graph, tmp_path, name):
    added = graph.evidence.add(saved(tmp_path, name))
    assert added.left_out == added.stale == ()
    ran = observed(graph)
    assert (ran["total"], ran["brief"], ran["idle"], ran["briefIdle"]) == (True, True, False, False)
    assert (
        0
        < next(row.coverage for row in graph.hotspots("complexity") if row.ran and row.symbol.name == "total")
        < 1
    )
    assert {hit.symbol.name for hit in graph.untested() if hit.reason == "observed"} == {"idle", "briefIdle"}


@pytest.mark.parametrize(
    "change",
    [
        gzip.compress,
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"SF:", b"SF:C:\\build\\web\\").replace(b"/", b"\\"),
    ],
)
def test_a_report_as_another_machine_saves_it(graph, tmp_path, change):
    graph.evidence.add(saved(tmp_path, "jest.info", change))
    assert observed(graph)["total"]


def test_a_run_of_one_test_says_what_that_test_ran(graph, tmp_path):
    graph.evidence.add(saved(tmp_path, "cover.out"), test="TestTotal")
    graph.evidence.add(saved(tmp_path, "jest.info", lambda data: data.replace(b"TN:", b"TN:adds up")))
    assert [hit.symbol.name for hit in graph.tests("api/cart/cart.go::total", observed=True)] == ["TestTotal"]
    assert [hit.symbol.name for hit in graph.tests("web/src/cart.js::total", observed=True)] == ["adds up"]
    assert graph.tests("api/cart/cart.go::idle", observed=True) == []


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        (
            "cover.out",
            lambda data: data.replace(b"example.invalid/api", b"example.invalid/other"),
            "another project",
        ),
        ("cover.out", lambda data: data.replace(b".go:", b".go:10").replace(b",", b",10"), "out of date"),
        ("cover.out", lambda data: data[:-6], "not a block"),
        ("cover.out", lambda data: b"mode: set\n", "names no source"),
        ("jest.info", lambda data: data[:-30], "cut short|cannot be read"),
        ("jest.info", lambda data: data.replace(b"cart.js", b"other.js"), "another project"),
        ("jacoco.xml", lambda data: data[:-30], "cannot be read"),
        ("jacoco.xml", lambda data: b"<coverage/>", "not JaCoCo"),
        ("jacoco.xml", lambda data: b"", "not a record"),
        ("jacoco.xml", lambda data: b"\x00\xff" * 50, "not a record"),
        ("jacoco.xml", lambda data: b"SQLite format 3\0" + data, "cannot be read"),
        ("jacoco.xml", lambda data: b'{"codegraph_run": 2, "processes": []}', "codegraph_run"),
    ],
)
def test_a_foreign_or_damaged_file_is_refused(graph, tmp_path, name, change, message):
    with pytest.raises(codegraph.EvidenceError, match=message):
        graph.evidence.add(saved(tmp_path, name, change))
    assert graph.evidence.all() == []
