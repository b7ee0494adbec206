import pytest

import codegraph


@pytest.fixture(scope="module")
def graph(build):
    return build(
        {
            "shapes.py": """
                import math

                class Shape:
                    def __init__(self):
                        self.scale = unit()
                    def area(self): ...
                    @property
                    def label(self):
                        return describe()

                class Round(Shape): ...

                class Circle(Round):
                    def area(self):
                        return math.sqrt(2)

                class Square(Shape):
                    def area(self): ...

                def unit(): ...
                def describe(): ...
            """,
            "use.py": """
                from shapes import Circle, Round, Shape

                def any_shape(shape: Shape):
                    shape.scale = 2
                    return shape.area(), shape.label

                def round_shape(shape: Round):
                    return shape.area()

                def unknown(thing):
                    return thing.area()

                def main():
                    any_shape(Circle())
                    any_shape(Circle())
            """,
        }
    )


def test_dispatch_is_limited_by_the_receiver(graph, names):
    assert names(graph.callers("Shape.area")) == ["any_shape", "round_shape"]
    assert names(graph.callers("Circle.area")) == ["any_shape?", "round_shape?"]
    assert names(graph.callers("Square.area")) == ["any_shape?"]
    assert graph.callers("Square.area", confidence="exact") == []
    assert names(graph.callees("round_shape", confidence="possible")) == ["Shape.area", "Circle.area?"]
    possible = {
        (e.target, e.line, e.reason) for e in graph.edges("calls", "possible") if e.confidence != "exact"
    }
    assert possible == {
        ("shapes.py::Circle.area", 5, "dispatch"),
        ("shapes.py::Square.area", 5, "dispatch"),
        ("shapes.py::Circle.area", 8, "dispatch"),
    }


def test_callers_are_one_a_site_with_unresolved_namesakes_apart(graph):
    assert [(hit.file, hit.line) for hit in graph.callers("any_shape")] == [("use.py", 14), ("use.py", 15)]
    found = graph.callers("Square.area")
    assert [(site.source, site.line) for site in found.unresolved] == [("use.py::unknown", 11)]
    assert found[:0] == [] and found[:0].unresolved == found.unresolved


def test_constructors_and_properties_count_as_called(graph, names):
    assert names(graph.callers("unit", depth=2)) == ["Shape.__init__", "main", "main"]
    assert names(graph.callers("describe", depth=2)) == ["Shape.label", "any_shape"]
    assert "shapes.py::Shape.__init__" not in {edge.target for edge in graph.edges()}
    assert set(names(graph.callees("main"))) == {"any_shape", "Circle"}
    assert "unit" in names(graph.callees("main", depth=2))


def test_uses_by_kind(graph, names):
    assert names(graph.instantiations("Circle")) == ["main", "main"]
    assert names(graph.writers("Shape.scale")) == ["Shape.__init__", "any_shape"]
    assert {hit.kind for hit in graph.references("Round")} == {"extends", "imports", "references"}


def test_hierarchy(graph, names):
    assert [(h.symbol.name, h.depth) for h in graph.subtypes("Shape")] == [
        ("Round", 1),
        ("Square", 1),
        ("Circle", 2),
    ]
    assert names(graph.supertypes("Circle", depth=1)) == ["Round"]
    assert [(h.symbol.qualified_name, h.line) for h in graph.subtypes("Shape.area")] == [
        ("Circle.area", 14),
        ("Square.area", 18),
    ]
    assert names(graph.type_tree("Shape").walk()) == ["Shape", "Round", "Circle", "Square"]
    assert names(graph.type_tree("Circle", "supertypes").walk()) == ["Circle", "Round", "Shape"]


def test_imports_and_outside_names(graph, names):
    assert names(graph.imports("use.py")) == ["shapes", "Circle", "Round", "Shape"]
    assert names(graph.importers("shapes.py")) == ["use"]
    assert names(graph.importers("math")) == ["shapes"]
    assert names(graph.callees("Circle.area")) == ["math.sqrt"]
    assert graph.callees("Circle.area", external=False) == []
    assert names(graph.callers("math.sqrt")) == ["Circle.area"]
    assert {e.target for e in graph.edges("calls", external=True)} - {
        e.target for e in graph.edges("calls")
    } == {"math.sqrt"}


def test_go_packages_interfaces_and_literals(build, names):
    graph = build(
        {
            "go.mod": "module example.com/app\n",
            "main.go": """
                package main
                import ("net/http"; "example.com/app/store")
                func save(s store.Saver) { s.Save() }
                func main() { save(store.Disk{}); http.Get("") }
            """,
            "store/saver.go": "package store\ntype Saver interface { Save() }\n",
            "store/disk.go": "package store\ntype Disk struct{}\nfunc (Disk) Save() {}\n",
        }
    )
    for package in ("store", "net/http"):
        assert [hit.file for hit in graph.importers(package)] == ["main.go"]
    assert names(graph.instantiations("Disk")) == ["main"]
    assert [(hit.file, hit.line) for hit in graph.subtypes("Saver")] == [("store/disk.go", 2)]
    assert names(graph.path("main", "Disk.Save")) == ["main", "save", "Disk.Save?"]


def test_a_path_is_exact_then_short_then_in_production_code(build, names):
    graph = build(
        {
            "a_test.py": "from app import goal\ndef helper(): goal()\n",
            "app.py": """
                from a_test import helper
                def goal(): ...
                def apply(f): f()
                def near(): goal()
                def far(): near()
                def farther(): far()
                def tied(): helper(); near()
                def short(): far(); near()
                def sure(): apply(goal); farther()
                def callback(): apply(goal)
            """,
        }
    )
    assert names(graph.path("tied", "goal")) == ["tied", "near", "goal"]
    assert [(hit.depth, hit.line) for hit in graph.path("short", "goal")] == [(0, 8), (1, 8), (2, 4)]
    assert names(graph.path("sure", "goal")) == ["sure", "farther", "far", "near", "goal"]
    assert names(graph.path("callback", "goal")) == ["callback", "apply", "goal?"]
    assert graph.path("callback", "goal", confidence="exact") == graph.path("goal", "near") == []


def test_a_path_stays_within_a_member_of_a_workspace_if_it_can(repo, names):
    repo.write(
        {
            "a/go.mod": "module example.com/a\n",
            "a/a.go": """
                package a
                import "example.com/b"
                func Start() { b.Relay(); one() }
                func one() { two() }
                func two() { Goal() }
                func Goal() {}
            """,
            "b/go.mod": "module example.com/b\n",
            "b/b.go": 'package b\nimport "example.com/a"\nfunc Relay() { a.Goal() }\n',
        }
    )
    graph = codegraph.index({name: repo.root / name for name in "ab"}, cache=False)
    assert names(graph.path("Relay", "Goal")) == ["Relay", "Goal"]
    assert names(graph.path("Start", "Goal")) == ["Start", "one", "two", "Goal"]
    assert graph.symbol(repo.root / "b/b.go").id == "b/b.go"
    assert graph.notes.path is not None


def test_a_tree_opens_each_symbol_once_and_says_where_it_stops(build):
    graph = build(
        {"a.py": "def a(): b(); b(); c()\ndef b(): c(); a()\ndef c(): d()\ndef d(): e()\ndef e(): ...\n"}
    )
    shape = [(node.symbol.name, node.repeated, node.cut) for node in graph.call_tree("a", depth=2).walk()]
    assert shape == [
        ("a", False, False),
        ("b", False, False),
        ("c", True, False),
        ("a", True, False),
        ("c", False, False),
        ("d", False, True),
    ]
    assert [node.symbol.name for node in graph.call_tree("d", "callers", 2).walk()] == ["d", "c", "a", "b"]


def test_a_chain_deeper_than_the_stack_is_followed(build):
    graph = build({"a.py": "".join(f"def f{n}(): f{n + 1}()\n" for n in range(1100)) + "def f1100(): ...\n"})
    assert len(graph.impact("f1100")[-1].chain) == 1100
    assert len(graph.path("f0", "f1100")) == len(list(graph.call_tree("f0", depth=None).walk())) == 1101


def test_render_trees(build, names):
    graph = build(
        {
            "app.jsx": """
                function Cell() { return <td/>; }
                function Row() { function cell() { return <Cell/>; } return <tr>{cell()}</tr>; }
                function format() {}
                export function App() { format(); return <Row/>; }
            """
        }
    )
    assert names(graph.render_tree("App").walk()) == ["App", "Row", "Cell"]
    assert names(graph.render_tree("Cell", "rendered_by").walk()) == ["Cell", "Row", "App"]
    report = graph.explain("Row")
    assert (names(report.renders), names(report.rendered_by), report.callers) == (["Cell"], ["App"], [])


def test_an_explanation_counts_what_it_leaves_out(build, names):
    body = "".join(f"    x{n} = {n}\n" for n in range(20))
    graph = build(
        {
            "a.py": f"def hub():\n{body}" + "".join(f"def user{n}(): hub()\n" for n in range(5)),
            "test_a.py": "from a import user0\ndef test_user(): user0()\n",
        }
    )
    graph.notes.add("hub", "Hot path")
    compact, deep = graph.explain("hub", "compact"), graph.explain("hub", "deep")
    assert (len(compact.callers), len(compact.source.splitlines())) == (3, 12)
    assert compact.totals == deep.totals
    assert (deep.totals["callers"], deep.totals["source"]) == (len(deep.callers), 21) == (5, 21)
    assert deep.source == graph.source("hub")
    assert names(compact.tests) == ["test_user"] and not compact.tests_are_lower_bound
    assert compact.impact == codegraph.ImpactSummary(production=5, tests=1, files=1, possible=0)
    assert [note.text for note in compact.notes] == ["Hot path"]


def test_an_explanation_says_when_it_stopped_counting(build):
    users = "".join(f"def user{n}(): hub()\n" for n in range(1001))
    graph = build({"a.py": f"def hub(): ...\n{users}def top(): user0()\n"})
    compact, deep = graph.explain("hub", "compact"), graph.explain("hub", "deep")
    assert (compact.impact.production, compact.impact.cut, compact.tests_are_lower_bound) == (
        1001,
        True,
        True,
    )
    assert (deep.impact.production, deep.impact.cut, deep.tests_are_lower_bound) == (1002, False, False)
