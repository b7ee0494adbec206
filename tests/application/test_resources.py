"""What a framework reads besides source files, its stubs and its conventions, across refreshes."""

import json

import codegraph
from codegraph.plugin import Framework, query
from codegraph.plugin.findings import Datum, Route, Router, Table


def page(use):
    for settings in use.read("site*.json", json.loads).values():
        site = Datum(("site",))
        yield Router(site, (settings["prefix"],), root=True)
        yield Route(site, (("GET",),), (use.file[5:-3],), use.subject.field("show").datum())


def model(use):
    yield Table(use.subject.field("table").template, use.subject.id)


SITE = Framework(
    "site",
    "python",
    modules=("tinyorm",),
    conventions={"pages/*.py": page},
    subclasses={"tinyorm.Model": model},
    rules={"tinyorm.first": query("SELECT", 0)},
    stubs={"<python>/tinyorm.pyi": b"class Model: ...\ndef first[T](model: type[T]) -> T: ..."},
)
MODELS = "from tinyorm import Model, first\nclass Cat(Model):\n    table = 'cats'\n    def purr(self): ..."
SHOW = "import models\ndef show(): models.first(models.Cat).purr()"
EDITS = [
    ({"pages/a.py": SHOW}, []),
    ({"conf/site.json": '{"prefix": "/v1"}'}, [("/v1/a", 2, ())]),
    ({"models.py": MODELS}, [("/v1/a", 2, ("cats",))]),
    ({"conf/site.json": '\ufeff{"prefix":\r\n"/v2"}'}, [("/v2/a", 2, ("cats",))]),
    ({"pages/a.py": f"\n{SHOW}", "models.py": MODELS.replace("cats", "pets")}, [("/v2/a", 3, ("pets",))]),
    ({"models.py": "class Cat: ..."}, [("/v2/a", 3, ())]),
    ({"conf/site.json": "{"}, []),
    ({"conf/site.json": None, "site2.json": '{"prefix": "/v3"}'}, [("/v3/a", 3, ())]),
]


def answers(graph):
    edges = graph.edges(confidence="possible", external=True)
    return graph.routes(), graph.tables(), edges, graph.unresolved(), graph.diagnostics


def test_refreshed_equals_cold(tmp_path):
    (tmp_path / "main.py").write_text("")
    graph = codegraph.index(tmp_path, cache=False, plugins=[SITE])
    for files, expected in EDITS:
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).unlink() if text is None else (tmp_path / name).write_bytes(text.encode())
        assert graph.refresh(list(files))
        assert [(r.path, r.line, graph.endpoint(r).tables) for r in graph.routes()] == expected
        assert answers(graph) == answers(codegraph.index(tmp_path, cache=False, plugins=[SITE]))
        broken = [each.message for each in graph.diagnostics if "conf/site.json" in each.message]
        assert len(broken) == (files == {"conf/site.json": "{"})
    assert not graph.refresh()
