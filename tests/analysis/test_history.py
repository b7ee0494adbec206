"""What needs more than two states: merge bases, old graphs, baselines, churn and companions."""

import pytest

import codegraph

RULES = '[rules]\nlayers = ["web", "core"]\nno_cycles = true\nmax_complexity = 1\n'
CORE = "def busy(n):\n    return n if n else {}\n\n\ndef calm():\n    return 0\n"


@pytest.fixture
def project(repo):
    """`busy` and the notes have changed together four times."""
    repo.write({"codegraph.toml": RULES, "web/page.py": "from core.sums import busy, calm\nbusy(calm())\n"})
    repo.write({"core/sums.py": CORE.format(0), "notes.txt": "0"}).commit()
    for n in range(1, 5):
        repo.write({"core/sums.py": "#\n" * n + CORE.format(n), "notes.txt": str(n)}).commit()
    repo.git("branch", "-M", "main")
    return repo


def test_a_review_starts_at_the_merge_base(project, names):
    project.git("branch", "topic")
    project.write({"core/later.py": "def later(): ...\n"}).commit().git("checkout", "-q", "topic")
    graph = project.index()
    assert graph.review("main").files == graph.review("main", "topic").files == ()
    assert "later" in names(graph.review("main", merge_base=False).removed)
    assert "main already holds all of topic" in graph.review("main", "topic").remarks[0]

    project.write({"web/new.py": ""}).commit()
    project.git("clone", "-q", "--depth=1", "--no-single-branch", project.root.as_uri(), "../shallow")
    with pytest.raises(
        codegraph.GitError, match="git fetch --unshallow origin main:refs/remotes/origin/main"
    ):
        codegraph.index(project.root.parent / "shallow", cache=False).review("origin/main")


def test_a_review_names_what_is_new_in_the_structure(project, names):
    fresh = "from web import page\n\n\ndef busy(n):\n    return page\n\n\ndef calm():\n    return 0\n"
    graph = project.write(
        {"core/sums.py": fresh, "web/page.py": "from core.sums import busy\nbusy(1)\n"}
    ).index()
    review = graph.review()
    assert [(row.source, row.target) for row in review.dependencies] == [("core", "web")]
    assert [cycle.members for cycle in review.cycles] == [("core/sums.py", "web/page.py"), ("core", "web")]
    assert sorted(row.rule for row in review.violations) == ["layers", "no_cycles"]
    assert (names(review.unused), names(review.untested)) == (["calm?"], ["busy"])
    assert review.companions == [codegraph.Companion("notes.txt", "core/sums.py", 4, 4)]
    assert not project.write({"notes.txt": "5"}).index().review().companions

    earlier = graph.at("HEAD~4")
    assert (earlier.source("busy"), earlier.refresh()) == (
        CORE.format(0).partition("\n\n")[0],
        codegraph.Changes(),
    )
    assert names(earlier.callers("calm")) == ["web.page"] and not graph.callers("calm")


def test_churn_follows_a_symbol_through_moves(project):
    project.git("mv", "core/sums.py", "core/sümme.py")
    project.commit().write({"core/sümme.py": "#\n" * 9 + CORE.format(4)})
    assert [(row.symbol.name, row.churn) for row in project.index().hotspots("churn")] == [("busy", 4)]


def test_a_baseline_accepts_only_what_has_got_no_worse(project, tmp_path):
    graph, file = project.index(), tmp_path / "baseline.json"
    assert graph.check().save_baseline(file) == 1
    project.write({"core/sums.py": "\n\n" + CORE.format(9)})
    graph.refresh()
    for found in (graph.check(baseline=file), graph.check(base="main")):
        assert (len(found), len(found.accepted)) == (0, 1)
    project.write({"core/sums.py": CORE.format("1 if n else 2")})
    graph.refresh()
    assert (
        [row.value for row in graph.check(baseline=file)]
        == [row.value for row in graph.check(base="main")]
        == [3]
    )
    with pytest.raises(codegraph.InvalidArgument, match="not a codegraph baseline"):
        graph.check().save_baseline(project.root / "notes.txt")


def test_check_fails_on_a_skipped_file_that_a_rule_covers(build):
    graph = build({"core/a.py": "", "core/big.py": "\0", "web/b.py": "", "tools/c.py": ""})
    (skipped,) = graph.check({"layers": ["web", "core"]})
    assert (skipped.rule, skipped.file) == ("skipped", "core/big.py") and "binary" in skipped.message
    assert graph.check({"max_complexity": 9}) and not graph.check({"layers": ["web", "tools"]})


def test_a_contract_holds_between_the_members_of_a_workspace(repo, tmp_path):
    api = "from flask import Flask\napp = Flask('a')\n@app.post('/{}')\ndef join(): ...\n"
    repo.write({"app.py": api.format("signup")}).commit().write({"app.py": api.format("register")})
    web = type(repo)(tmp_path / "web").write({"page.js": "fetch('/signup', { method: 'POST' })\n"}).commit()
    review = codegraph.index({"api": repo.root, "web": web.root}, cache=False).review()
    assert [(row.file, row.reason, row.confidence) for row in review.broken] == [
        ("web/page.js", "missing_route", "exact")
    ]
    assert [route.name for route in review.removed_routes] == ["POST /signup"]
    assert "web/page.js" in {hit.symbol.id for hit in review.impact}
