import subprocess
import sys

import pytest

import codegraph

SOURCES = {
    "app.py": """
        from framework import route

        LIMIT = 3

        def parse():
            return LIMIT

        class Base:
            def run(self):
                return parse()

        class Child(Base):
            def run(self):
                return connect()

        def drive(base: Base):
            base.run()

        def connect(): ...
        def prepare(): ...
        def query(): ...
        def forgotten(): ...
        def size(): ...

        class Bag:
            def __len__(self):
                return size()

        @route("/")
        def view():
            query()
    """,
    "tests/conftest.py": """
        import pytest
        from app import connect

        @pytest.fixture
        def database():
            return connect()
    """,
    "tests/test_app.py": """
        import unittest
        from app import Bag, parse, prepare

        def test_parse():
            assert parse()

        def test_database(database): ...

        def test_bag():
            assert Bag() is not None

        class Prepared(unittest.TestCase):
            def setUp(self):
                prepare()
            def test_one(self): ...

        class Inheriting(Prepared):
            def test_two(self): ...
    """,
}


@pytest.fixture(scope="module")
def graph(build):
    return build(SOURCES)


def test_impact_explains_each_hit_with_a_chain(graph, names):
    found = graph.impact("LIMIT")
    assert names(found.production) == ["parse", "Base.run", "drive"]
    assert [hit.symbol.name for hit in found.tests] == ["test_app.py", "test_parse"]
    assert [(edge.source, edge.kind, edge.line) for edge in found.production[-1].chain] == [
        ("app.py::drive", "calls", 17),
        ("app.py::Base.run", "calls", 10),
        ("app.py::parse", "references", 6),
    ]
    assert names(graph.impact("LIMIT", depth=1)) == ["parse"]


def test_impact_follows_inheritance_and_dispatch(graph, names):
    assert names(graph.impact("Base.run")) == ["Child.run", "drive"]
    assert names(graph.impact("connect").production) == ["Child.run", "drive?"]
    assert "Child" in names(graph.impact("Base"))


def test_a_file_stands_for_all_that_it_holds(graph):
    assert {hit.file for hit in graph.impact("app.py")} == {"tests/conftest.py", "tests/test_app.py"}


def test_an_exact_chain_beats_a_shorter_possible_one(build):
    graph = build({"a.py": "def goal(): ...\ndef mid(): goal()\ndef top(f): f(); mid()\ntop(goal)\n"})
    assert [(h.depth, h.confidence) for h in graph.impact("goal") if h.symbol.name == "top"] == [(2, "exact")]


def test_tests_are_found_through_fixtures_set_up_and_special_methods(graph, names):
    assert names(graph.tests("LIMIT")) == ["test_parse"]
    assert [hit.symbol.name for hit in graph.tests("connect")] == ["test_database"]
    assert names(graph.tests("prepare")) == ["Prepared.test_one?", "Inheriting.test_two?"]
    assert names(graph.tests("size")) == ["test_bag?"]
    assert names(graph.tests("test_parse")) == ["test_parse"]


def test_an_entry_from_outside_makes_the_list_a_lower_bound(graph, names):
    found = graph.tests("query")
    assert (found, found.lower_bound, names(found.outside_entries)) == ([], True, ["view"])
    assert not graph.tests("parse").lower_bound


def test_reach_and_untested_agree_with_tests(graph, names):
    assert names(graph.reach("test_parse")) == ["parse", "LIMIT"]
    assert names(graph.reach("test_two")) == ["prepare?"]
    functions = [s for s in graph.symbols(kind=["function", "method"]) if not s.is_test]
    assert names(graph.untested()) == names(s for s in functions if not graph.tests(s))
    assert "forgotten" in names(graph.untested())


def test_the_command_runs_just_those_tests(repo, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    tests = "from a import f\ndef test_f(): f()\ndef test_other(): assert False\n"
    graph = repo.write({"a.py": "def f(): ...\n", "test_a.py": tests}).index()
    ((_, *arguments),) = graph.tests("f").commands
    done = subprocess.run([sys.executable, *arguments], cwd=repo.root, capture_output=True, text=True)
    assert done.returncode == 0 and "1 passed" in done.stdout


@pytest.mark.parametrize(
    ("files", "expected", "runner"),
    [
        (
            {
                "go.mod": "module m\n",
                "a.go": "package m\nfunc work() {}\n",
                "a_test.go": """
                    package m
                    import "testing"
                    func TestWork(t *testing.T) { t.Run("x", func(t *testing.T) { work() }) }
                    func TestOther(t *testing.T) {}
                """,
            },
            "TestWork",
            "go",
        ),
        (
            {
                "pom.xml": "<project/>",
                "src/main/java/A.java": "class A { static void work() {} }",
                "src/test/java/ATest.java": """
                    import org.junit.jupiter.api.Test;
                    class ATest { @Test void works() { A.work(); } @Test void other() {} }
                """,
            },
            "works",
            "mvn",
        ),
        (
            {
                "package.json": '{"devDependencies": {"vitest": "1"}}',
                "a.js": "export function work() {}",
                "a.test.js": """
                    import { beforeEach, describe, it } from "vitest";
                    import { work } from "./a.js";
                    describe("a", () => {
                      beforeEach(() => { work(); });
                      it("does v1.2", () => {});
                    });
                    it("is apart", () => {});
                """,
            },
            "does v1.2",
            "vitest",
        ),
    ],
)
def test_tests_of_other_languages(build, files, expected, runner):
    graph = build(files)
    found = graph.tests("work")
    assert [hit.symbol.name for hit in found] == [expected]
    assert runner in found.commands[0]
    assert "work" in [hit.symbol.name for hit in graph.reach(expected)]


def test_a_decorator_does_not_join_the_functions_that_it_wraps(build, names):
    graph = build(
        {
            "a.py": """
            HOOKS = []
            def logged(function):
                def wrapper():
                    return function()
                return wrapper
            def hook(function):
                def wrapper():
                    return function()
                HOOKS.append(wrapper)
                return wrapper
            @logged
            def save(): ...
            @logged
            def load(): ...
            @hook
            def audit(): ...
            def saver(): save()
            def loader(): load()
            def fire():
                for each in HOOKS:
                    each()
            """
        }
    )
    assert names(graph.impact("save")) == ["saver"]
    assert names(graph.impact("audit")) == ["fire?"]
    assert "load?" not in names(graph.reach("saver"))
    assert "audit?" in names(graph.reach("fire"))
    assert "logged.wrapper?" in names(graph.callers("save"))


@pytest.mark.parametrize(
    ("files", "case", "command"),
    [
        ({"test_a.py": "def used(): ...\n%s"}, "def test_%d(): used()", "python -m pytest test_a.py"),
        (
            {"a_test.go": "package a\nfunc used() {}\n%s", "go.mod": "module a"},
            "func Test%d() { used() }",
            "go test .",
        ),
        (
            {"a.test.js": "function used() {}\n%s", "package.json": '{"devDependencies": {"jest": "1"}}'},
            "it('is %d', () => used())",
            "npx --no -- jest --runTestsByPath a.test.js",
        ),
        (
            {"src/test/java/A.java": "class A { void used() {} %s }", "pom.xml": "<project/>"},
            "@Test void t%d() { used(); }",
            "mvn test -Dtest=A#*",
        ),
    ],
)
def test_many_tests_are_run_by_file(files, case, command):
    cases = "\n".join(case % number for number in range(101))
    graph = codegraph.index_sources({path: text.replace("%s", cases) for path, text in files.items()})
    assert list(graph.tests("used").commands) == [command.split()]


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.py", "def make(): ...\nMADE = make()\ndef user(): return MADE"),
        ("a.js", "function make() {}\nconst MADE = make();\nfunction user() { return MADE; }"),
        ("a.go", "package a\nfunc make() int\nvar MADE = make()\nfunc user() int { return MADE }"),
        ("A.java", "class A { static int make() {} static int MADE = make(); int user() { return MADE; } }"),
    ],
)
def test_impact_passes_through_a_variable_that_holds_a_result(path, source):
    assert [hit.symbol.name for hit in codegraph.index_sources({path: source}).impact("make")] == [
        "MADE",
        "user",
    ]
