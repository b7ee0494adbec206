import pytest

import codegraph


def grades(found):
    return {hit.symbol.qualified_name: hit.grade for hit in found}


def test_unused_follows_reachability_and_grades_its_doubts(build):
    graph = build(
        {
            "app.py": """
                import framework

                def _used(): ...
                def _dead(): _dead_helper(); _dead()
                def _dead_helper(): ...
                def _maybe(): ...
                def _tested(): ...
                def _initialiser(): ...
                def public(): _public_helper()
                def _public_helper(): ...

                @framework.route("/")
                def _view(thing):
                    thing._maybe()

                class _Base:
                    _kind = 0
                    def __eq__(self, other): ...
                    def _step(self):
                        return self._kind
                    @staticmethod
                    def _spare(): ...

                class _Live(_Base):
                    _kind = 1
                    def _step(self): ...

                class _NeverBuilt(_Base):
                    def _step(self): ...

                class _Plugin(framework.Base):
                    def _callback(self): ...

                def _drive(base: _Base):
                    base._step()

                _ignored = _initialiser()

                if __name__ == "__main__":
                    _used(), _drive(_Live()), _Plugin()
            """,
            "test_app.py": "from app import _tested, _dead\ndef test_it(): _tested()\ndef helper(): ...\n",
        }
    )
    found = graph.unused()
    assert grades(found) == {
        "_dead": "likely",
        "_dead_helper": "likely",
        "_Base._spare": "likely",
        "_NeverBuilt": "likely",
        "_ignored": "possible",
        "_maybe": "possible",
        "public": "possible",
        "_public_helper": "possible",
        "_Plugin._callback": "possible",
    }
    reasons = {hit.symbol.name: hit.reason for hit in found}
    assert (reasons["_dead"], reasons["_dead_helper"]) == ("nothing uses it", "only unused code uses it")
    assert "app.py:14" in reasons["_maybe"]
    assert grades(graph.unused(library=False))["public"] == "likely"
    assert grades(found).keys() - grades(graph.unused(roots=["_dead"])).keys() == {"_dead", "_dead_helper"}


@pytest.mark.parametrize("manifest", [{"package.json": '{"name": "p", "main": "index.js"}'}, {}])
def test_what_a_package_publishes_is_used(build, manifest):
    graph = build(
        {
            "index.js": "export { named } from './a.js';\nexport * from './b.js';\n",
            "a.js": "export function named() {}\nexport function inner() {}\nfunction hidden() {}\n",
            "b.js": "export class Starred { method() {} }\n",
            **manifest,
        }
    )
    assert grades(graph.unused()) == {"hidden": "likely", "inner": "possible"}


def test_scripts_and_configured_roots_are_entry_points(build):
    files = {"tool.py": "def _cli(): ...\ndef _hook(): ...\ndef _dead(): ...\n"}
    files["pyproject.toml"] = (
        "[project.scripts]\ntool = 'tool:_cli'\n[tool.codegraph.unused]\nroots = ['_hook']\n"
    )
    assert grades(build(files).unused()) == {"_dead": "likely"}
    with pytest.raises(codegraph.InvalidSettings, match=r"unused\.roots"):
        build(files, unused={"roots": ["_gone"]}).unused()


LAYERED = {
    "web/__init__.py": "",
    "web/views.py": """
        import os.path
        from core.rules import price
        def show(a):
            return price(a, a) + price(a, a)
        def title(): ...
    """,
    "core/__init__.py": "",
    "core/rules.py": """
        from core.db import fetch
        def price(a, b):
            if a:
                return fetch()
            return 1 if b else 2
    """,
    "core/db.py": """
        import sqlite3
        from web.views import title
        def fetch():
            return title()
    """,
    "core/late.py": "def f():\n    import lazy\n",
    "lazy.py": "import core.late\n",
    "tests/test_db.py": "import os\nfrom core.db import fetch\ndef test_fetch(): fetch()\n",
}


@pytest.fixture(scope="module")
def graph(build):
    return build(LAYERED)


def pairs(rows):
    return [(row.source, row.target) for row in rows]


def test_dependencies_in_both_directions(graph):
    (row,) = graph.dependencies("web/views.py")
    assert (row.target, row.count, row.edge.line) == ("core/rules.py", 4, 2)
    assert pairs(graph.dependencies("core", "package")) == [("core", "."), ("core", "web")]
    assert pairs(graph.dependents("core/db.py")) == [("core/rules.py", "core/db.py")]
    assert ("tests/test_db.py", "core/db.py") in pairs(graph.dependents("core/db.py", tests=True))
    assert pairs(graph.dependencies("tests")) == [("tests/test_db.py", "core/db.py")]


def test_a_cycle_cites_its_loop_and_a_late_import_makes_none(graph):
    (cycle,) = graph.cycles()
    assert cycle.members == ("core/db.py", "core/rules.py", "web/views.py")
    assert [(e.file, e.line) for e in cycle.edges] == [
        ("core/db.py", 2),
        ("web/views.py", 2),
        ("core/rules.py", 1),
    ]
    assert [cycle.members for cycle in graph.cycles("package")] == [("core", "web")]


def test_coupling_and_hotspots(graph):
    assert graph.coupling()[0] == codegraph.Coupling("core", fan_in=2, fan_out=2, instability=0.5)
    top = graph.hotspots()[0]
    assert (top.symbol.name, top.symbol.complexity, top.fan_in, top.fan_out, top.score) == (
        "price",
        3,
        1,
        1,
        3,
    )
    assert {spot.score for spot in graph.hotspots("fan_in")} == {1}


def test_an_overview_says_what_it_cut(graph):
    whole, short = graph.overview(None), graph.overview(1)
    assert [(p.path, p.files, p.is_test) for p in whole.packages] == [
        ("core", 4, False),
        ("web", 2, False),
        (".", 1, False),
        ("tests", 1, True),
    ]
    assert [(d.name, d.files, d.test_files) for d in whole.dependencies] == [("os", 1, 1), ("sqlite3", 1, 0)]
    assert (len(short.packages), short.totals["packages"]) == (1, 4)


@pytest.mark.parametrize(
    ("rules", "sites"),
    [
        ({"layers": ["web", "core"]}, [("core/db.py", 2)]),
        ({"layers": ["web", "core", "core/db.py"]}, [("core/db.py", 2)]),
        ({"layers": [["web", "core"], "lazy.py"]}, [("lazy.py", 1)]),
        ({"forbidden": [{"from": "web/*.py", "to": "core"}]}, [("web/views.py", 2)]),
        ({"forbidden": [{"from": "**", "external": "sqlite3"}]}, [("core/db.py", 1)]),
        ({"forbidden": [{"from": "**", "to": "core/db.py"}]}, [("core/rules.py", 1)]),
        ({"forbidden": [{"from": "web", "to": "core/db.py"}]}, []),
        ({"no_cycles": True}, [("core/db.py", 2)]),
        ({"max_complexity": 2, "max_function_lines": 4, "max_fan_out": 1}, [("core/rules.py", 2)]),
    ],
)
def test_each_violation_is_cited(graph, rules, sites):
    assert [(violation.file, violation.line) for violation in graph.check(rules)] == sites


@pytest.mark.parametrize(
    "rules",
    [
        {"layer": []},
        {"layers": ["web", "cor"]},
        {"forbidden": [{"from": "web"}]},
        {"max_complexity": "9"},
        [],
    ],
)
def test_a_rule_that_could_never_fail_is_an_error(graph, rules):
    with pytest.raises(codegraph.InvalidArgument, match=r"^rules"):
        graph.check(rules)


def test_rules_come_from_the_settings(build):
    (violation,) = build({**LAYERED, "codegraph.toml": "[rules]\nlayers = ['web', 'core']\n"}).check()
    assert [(edge.kind, edge.line) for edge in violation.edges] == [
        ("imports", 2),
        ("imports", 2),
        ("calls", 4),
    ]
    with pytest.raises(codegraph.InvalidSettings, match="layer"):
        build({**LAYERED, "codegraph.toml": "[rules]\nlayer = []\n"}).check()


def test_a_namesake_in_another_language_casts_no_doubt():
    graph = codegraph.index_sources(
        {"a.py": "def _spare(): ...", "a.js": "function _spare() {}\nthing.any._spare();\nlet thing;"}
    )
    assert {hit.file: hit.grade for hit in graph.unused()} == {"a.py": "likely", "a.js": "possible"}
