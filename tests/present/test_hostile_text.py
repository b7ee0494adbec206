"""Names, docs, notes and paths stay text in every form."""

import csv
import io
import json
import re
import shutil
import subprocess

import networkx as nx
import pytest

import codegraph
from codegraph import Edge, Results

HOSTILE = [
    "a<img src=x onerror=alert(1)>",
    "a<script>alert(1)<_script>",
    "\" onmouseover=\"alert(1)' x='",
    "]]><!-- &lt; &#60; #60; -->",
    '"]; click n0 call x() %%{init}',
    "`**a**` __b__ $$c$$ fa:fa-car",
    '\\"]; a -> b [URL="x \\N \\',
    "=1+1",
    "@SUM(1)",
    "-2+3",
    " +cmd|' !A0",
    "名前 🙂",
]
UNSEEN = "a\x1b[31m\x00\r\n\u202e\ufffe\ud800b"
ELEMENTS = {
    "div",
    "style",
    "span",
    "b",
    "table",
    "thead",
    "tbody",
    "tr",
    "th",
    "td",
    "details",
    "summary",
    "pre",
}
ELEMENTS |= {"svg", "g", "title", "rect", "path", "text", "tspan"}


@pytest.fixture(scope="module")
def graph():
    """Each string is a folder, a method's name, a docstring, a default value, a note and a tag."""
    sources = {"lib.js": "export class Base { run() {} }\n", "doc.py": ""}
    for number, text in enumerate(HOSTILE):
        name = json.dumps(text, ensure_ascii=False)
        sources[f"{text}/a.js"] = f"""import {{ Base }} from "../lib.js";
export class C{number} extends Base {{ {name}() {{ this.run(); this.gone(); }} }}"""
        sources[f"{text}/broken.py"] = "def (:"
        sources["doc.py"] += f"def f{number}(x={text!r}):\n    {text!r}\n    # </pre></style></svg>\n"
    graph = codegraph.index_sources(sources)
    for text in HOSTILE:
        graph.notes.add("Base.run", text, [text], author=text)
    return graph


@pytest.fixture(scope="module")
def edges():
    """Each string is a node, an edge's kind and a file."""
    return Results(Edge(text, "target", text, text, 1, 1) for text in HOSTILE)


def test_html(graph, edges, page):
    answers = [
        *(graph, graph.symbols(), graph.edges(), graph.unresolved(), graph.diagnostics, graph.notes.all()),
        *(graph.overview(), graph.explain("Base.run", "deep"), graph.source("doc.py"), graph.unused()),
        *(graph.subgraph("Base"), graph.package_map(), graph.type_tree("Base"), graph.dependencies()),
        *(graph.call_tree("Base.run", "callers"), *graph.callers("Base.run"), *graph.symbols(file="doc.py")),
        *(*graph.notes.all(), edges.draw()),
    ]
    for answer in answers:
        shown = page(answer)
        assert {name for name, _ in shown.elements} <= ELEMENTS
        assert len(shown.all("style")) == 1
        attributes = {name for _, attributes in shown.elements for name in attributes}
        assert not [name for name in attributes if re.match("on|src|href", name)]
        assert not re.search(r"url\(|@import", shown.html)
        assert "mathjax_ignore" in shown.elements[0][1]["class"]
    assert set(HOSTILE) <= set(page(graph.notes.all()).texts("td"))
    assert set(HOSTILE) <= set(page(graph.package_map()).texts("text"))
    assert repr(HOSTILE[1]) in "".join(page(graph.source("f1")).texts("pre"))


def test_mermaid(edges):
    text = r'"((?:[\w /,.\-]|#\d+;)*)"'
    _, *lines = edges.to_mermaid().splitlines()
    matches = [re.fullmatch(rf"  n\d+\[{text}\]|  n\d+ -->\|{text}\| n\d+", line) for line in lines]
    labels = [match[1] or match[2] for match in matches]
    decoded = [re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) for label in labels]
    assert sorted(decoded) == sorted([*HOSTILE, *HOSTILE, "target"])
    assert not any("__" in label for label in labels)


def test_dot(edges):
    quoted = r'"(?:[^"\\]|\\["\\])*"'
    statement = rf"  {quoted}( -> {quoted})? \[label={quoted}(, tooltip={quoted})?\];"
    lines = edges.to_dot().splitlines()[4:-1]
    assert len(lines) == 2 * len(HOSTILE) + 1
    assert all(re.fullmatch(statement, line) for line in lines)


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_draws_the_text_as_it_is(edges):
    drawn = json.loads(subprocess.check_output(["dot", "-Tjson"], input=edges.to_dot().encode()))
    labels = [step["text"] for node in drawn["objects"] for step in node["_ldraw_"] if "text" in step]
    assert sorted(labels) == sorted([*HOSTILE, "target"])


def test_graphml(graph):
    nodes = nx.parse_graphml(graph.to_graphml()).nodes
    assert list(nodes) == [symbol.id for symbol in graph.symbols()]
    assert [nodes[s.id].get("doc", "") for s in graph.symbols()] == [s.doc for s in graph.symbols()]
    assert nodes["doc.py::f0"]["doc"] == HOSTILE[0]


def test_csv(graph):
    for rows in (graph.symbols(), graph.edges(), graph.callers("Base.run"), graph.notes.all()):
        cells = [cell for row in csv.reader(io.StringIO(rows.to_csv())) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
    texts = [row["text"] for row in csv.DictReader(io.StringIO(graph.notes.all().to_csv()))]
    assert sorted(text.removeprefix("'") for text in texts) == sorted(HOSTILE)


def test_json(graph, tmp_path):
    graph.export(tmp_path / "graph.json")
    loaded = codegraph.load(tmp_path / "graph.json")
    assert (loaded.symbols(), loaded.edges()) == (graph.symbols(), graph.edges())


def test_control_characters_are_spelled_out():
    edges = Results([Edge(UNSEEN, "target", UNSEEN, UNSEEN, 1, 1)])
    forms = [repr(edges), repr(edges[0]), edges._repr_html_(), edges.draw()._repr_html_(), edges.to_csv()]
    for text in [*forms, edges.to_mermaid(), edges.to_dot(), edges.to_graphml()]:
        assert "x1b" in text
        assert not set(text) & set("\x1b\x00\r\u202e\ufffe\ud800")
    assert len(nx.parse_graphml(edges.to_graphml())) == 2
