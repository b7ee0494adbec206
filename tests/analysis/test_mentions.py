import pytest

import codegraph
from codegraph.plugin import Framework, hookimpl
from codegraph.tools import Toolbox

SOURCES = {
    "shop/models.py": '''\
def headline():
    """The headline, in prose."""
    # Another headline in prose.
    return "a headline_font, two headlines"
''',
    "shop/forms.py": '''\
FIELDS = ["headline"]
REPORT = f"""
{len(FIELDS)} first\\nheadline
"""
''',
    "shop/page.ts": "export const a = 1\nexport const b = `${a}\n${a} headline`\n",
    "shop/page.go": "package shop\n\nvar T = `\n{{.headline}}`\n",
    "shop/Page.java": 'class Page {\n  String a = "headline";\n}\n',
    "shop/templates/page.html": "<h1>\r\n{{ article.headline }}</h1>\r\n",
    "deploy/jobs.yaml": "call: shop.models:headline\n",
    "legacy/page.erl": "% old\nheadline().\n",
    "README.md": "Call headline.\n",
    "package-lock.json": '{"headline": 1}\n',
    "private/app.ini": "headline = 1\n",
}
PLACES = [
    ("deploy/jobs.yaml", 1),
    ("legacy/page.erl", 2),
    ("shop/Page.java", 2),
    ("shop/forms.py", 1),
    ("shop/forms.py", 3),
    ("shop/page.go", 4),
    ("shop/page.ts", 3),
    ("shop/templates/page.html", 2),
]


@pytest.fixture(scope="module")
def graph():
    return codegraph.index_sources(SOURCES, exclude=["private"])


def places(answer):
    return [(mention.file, mention.line) for mention in answer.mentions]


@pytest.mark.parametrize("question", ["callers", "references", "impact", "tests"])
def test_mentions_stand_apart_from_the_hits(graph, question):
    answer = getattr(graph, question)("headline")
    assert (list(answer), places(answer)) == ([], PLACES)


@pytest.mark.parametrize(
    "tool", ["callers", "references", "impact", "tests", "get_symbol", "explain", "trace"]
)
def test_every_tool_counts_them(graph, tool):
    answer = Toolbox(graph, tools="all").call(tool, {"name": "headline"})
    assert "Mentions of the name" in answer.text and "deploy/jobs.yaml:1" in answer.text
    assert answer.envelope["totals"]["mentions"] == len(PLACES)


def test_notebooks_and_reprs_count_them(graph):
    answer = graph.callers("headline")
    assert "8 mentions" in repr(answer) and "deploy/jobs.yaml" in answer._repr_html_()


def test_they_follow_edits_and_leave_ignored_files_out(repo):
    repo.write({"a.py": "def job(): ...\n", "a.cfg": "job\n", "b.cfg": "job\n", ".gitignore": "b.cfg\n"})
    graph = repo.commit().index()
    assert places(graph.callers("job")) == [("a.cfg", 1)]
    repo.write({"a.cfg": None, "c.toml": "x = 1\ny = 'job'\n"})
    graph.refresh()
    assert places(graph.callers("job")) == [("c.toml", 2)]


UNSEEN = {
    "a.erl": "",
    "b.erl": "",
    "c.zig": "",
    "app.py": "import tornado.web\n",
    "test_app.py": "import bottle\n",
}


def test_blind_spots_are_said_wherever_an_answer_could_mislead():
    graph = codegraph.index_sources(UNSEEN)
    assert graph.blind_spots() == codegraph.BlindSpots({".erl": 2, ".zig": 1}, ("Tornado",))
    toolbox = Toolbox(graph, tools="all")
    texts = [toolbox.call(tool).text for tool in ("status", "overview", "routes", "effects")]
    for text in (*texts, toolbox.instructions):
        assert "2 .erl, 1 .zig" in text and "Tornado" in text


def test_a_framework_that_a_plugin_knows_is_no_blind_spot():
    class Plugin:
        @hookimpl
        def register_frameworks(self, register):
            register(Framework("tornado", "python", rules={"tornado.web.Application": lambda use: ()}))

    graph = codegraph.index_sources({"app.py": UNSEEN["app.py"]}, plugins=[Plugin()])
    assert not graph.blind_spots().remarks and not graph.routes().remarks


def test_instructions_count_the_files_before_the_index_is_there(repo, monkeypatch):
    monkeypatch.setattr("codegraph.tools.toolbox.INSTRUCTIONS_SECONDS", 0)
    assert "2 .erl, 1 .zig" in Toolbox(repo.write(UNSEEN).root).instructions


def test_our_own_files_in_the_repository_mention_nothing(tmp_path):
    (tmp_path / "a.py").write_text("def _forgotten(): ...\n")
    with codegraph.index(tmp_path, notes=tmp_path / "notes.json") as graph:
        graph.notes.add("_forgotten", "Can this go?")
        graph.export(tmp_path / "graph.json")
        graph.refresh()
        assert graph.callers("_forgotten").mentions == []
        assert [hit.grade for hit in graph.unused()] == ["likely"]


def test_a_template_mentions_a_getter_by_its_property():
    source = 'class Owner { String getFullName() { return "fullName"; } }'
    graph = codegraph.index_sources({"Owner.java": source, "owner.html": '<p th:text="${owner.fullName}">'})
    assert [(each.name, each.file) for each in graph.callers("getFullName").mentions] == [
        ("fullName", "owner.html")
    ]
