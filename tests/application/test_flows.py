import pytest

import codegraph


@pytest.fixture(scope="module")
def graph(build):
    return build(
        views="""
            import web
            from store import find, wrap
            def search():
                name = web.request.args.get("name")
                find(wrap(name))
            def bound():
                web.Db().run("SELECT * FROM t WHERE a = ?", [web.request.args["a"]])
            def cleaned():
                web.shell("ls " + web.quote(web.request.args["a"]))
                web.shell(f"sleep {int(web.request.args['a'])}")
            def chosen():
                web.shell({"a": "ls"}.get(web.request.args["a"]))
            def download(name, page: int):
                web.read(name="/srv/" + name.strip())
                web.read(f"/srv/{page}")
            def backup():
                web.shell(web.setting("TOOL"))
            web.App().get("/files/<name>", download)
            """,
        store="""
            import web
            def wrap(text):
                return f"%{text}%"
            def find(pattern):
                query = "SELECT * FROM t WHERE a LIKE '" + pattern + "'"
                web.Db().run(query)
            def fixed():
                find("constant")
            """,
        own="""
            import queue_lib
            def render(template, text): ...
            def clean(text):
                return text
            def consume():
                render("a", queue_lib.receive())
                render("b", clean(queue_lib.receive()))
            """,
    )


def test_only_untrusted_text_is_a_finding(graph):
    assert [(f.severity, f.source, f.sink, f.symbol.name, f.line) for f in graph.flows()] == [
        ("high", "request", "sql", "find", 6),
        ("medium", "request", "path", "download", 14),
        ("low", "environment", "shell", "backup", 17),
    ]


def test_each_step_is_cited(graph):
    assert [(step.kind, step.name, step.file, step.line) for step in graph.flows()[0].steps] == [
        ("source", "web.request.args.get", "views.py", 4),
        ("text", "%{?}%", "store.py", 3),
        ("return", "wrap", "views.py", 5),
        ("argument", "pattern", "views.py", 5),
        ("text", "SELECT * FROM t WHERE a LIKE '{?}'", "store.py", 5),
        ("sink", "web.Db.run", "store.py", 6),
    ]


def test_sources_sinks_and_sanitisers_can_be_added(graph):
    own = {"sources": ["queue_lib.receive"], "sinks": {"render": {"kind": "shell", "position": 1}}}
    assert [flow.line for flow in graph.flows(**own) if flow.file == "own.py"] == [6, 7]
    assert [flow.line for flow in graph.flows(**own, sanitisers=["clean"]) if flow.file == "own.py"] == [6]


def test_a_bad_setting_is_named(graph):
    with pytest.raises(codegraph.SymbolNotFound, match="claen"):
        graph.flows(sanitisers=["claen"])
    with pytest.raises(codegraph.InvalidArgument, match="sinks"):
        graph.flows(sinks={"render": "html"})


@pytest.mark.parametrize("step", ["node.next", "node[0]"])
def test_a_value_that_is_a_part_of_itself_is_followed(step):
    source = f"""
import os, flask
def last(node):
    while node:
        node = {step}
    return node
def view():
    os.system(last(flask.request.json))
    os.getenv(last([]))
"""
    graph = codegraph.index_sources({"a.py": source})
    assert ([flow.line for flow in graph.flows()], list(graph.diagnostics)) == ([8], [])
