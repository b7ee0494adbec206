"""A host hands parts of a file to another language, and positions are mapped back."""

import json
import re

import codegraph
from codegraph.plugin import API_VERSION, Code, Host, Region, assign_top_level


class Letter(Host):
    """JSON that holds prose, in which `[[code]]` runs, and `{name}` calls a function."""

    name, extensions, guest, api_version = "letter", (".letter",), "python", API_VERSION

    def text(self, path, source):
        return "\n".join(json.loads(source))

    def code(self, path, source):
        text = self.text(path, source)
        regions = [Region("import glue; glue.start()\n")]
        for block in re.finditer(r"(?s)\[\[(.*?)\]\]", text):
            regions += [Region(block[1], block.start(1)), Region("\n")]
        for call in re.finditer(r"\{(\w+)\}", text):
            regions += [Region("glue.show("), Region(call[1], call.start(1)), Region("())\n")]
        return Code(regions)

    def finish(self, path, source, facts):
        (body,) = [each for each in facts.definitions if each.name == "body"]
        assign_top_level(facts, lambda line: body)


LINES = ["Chère {sign},", "", "[[from names import sign]] [[def body():", "    pass]]", "[[x = sign(]]"]


def test_facts_are_cited_in_the_readable_text():
    files = {"a.letter": json.dumps(LINES[:4]), "names.py": "def sign(): ...", "glue.py": "def start(): ..."}
    graph = codegraph.index_sources(files, plugins=[Letter()])
    calls = [(e.source, e.target, e.line, e.column) for e in graph.edges(kind="calls")]
    assert calls == [("a.letter::body", "names.py::sign", 1, 8)]
    body = graph.symbol("body")
    assert (body.language, body.start_line, body.end_line) == ("letter", 3, 4)
    assert graph.source(body) == "\n".join(LINES[2:4])
    assert graph.symbol("a.letter").end_line == 4
    assert not graph.diagnostics

    files |= {"a.letter": json.dumps(LINES[1:]), "b.letter": "{"}
    graph.refresh()
    problems = {each.file: each.message for each in graph.diagnostics}
    assert problems["a.letter"].startswith("syntax error at line 4")
    assert "the letter plugin failed" in problems["b.letter"]


def test_a_host_without_its_guest_is_reported():
    host = type("Orphan", (Letter,), {"guest": "cobol"})()
    (problem,) = codegraph.index_sources({"a.letter": "[]"}, plugins=[host]).diagnostics
    assert "need the language cobol" in problem.message
