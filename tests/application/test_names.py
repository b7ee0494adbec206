"""Frameworks link a site to what a string names, in any file, and a refresh keeps that right."""

import codegraph
from codegraph.plugin import Framework
from codegraph.plugin.findings import DOTTED_NAMES, ById, ByName, Named

BUS = Framework(
    "bus",
    "python",
    rules={
        "bus.on": lambda use: [Named("topic", use.argument(0).template, use.subject.id)],
        "bus.emit": lambda use: [ByName("topic", use.argument(0).template, "calls", otherwise=("any",))],
        "bus.load": lambda use: [ByName(DOTTED_NAMES, use.argument(0).template)],
        "bus.main": lambda use: [ById(use.module(use.argument(0).text).field("main").id, "calls")],
    },
)
SOURCES = {
    "app/handlers.py": "import bus\n@bus.on('user.made')\ndef made(): ...\n@bus.on('any')\ndef other(): ...",
    "app/tool.py": "def main(): ...\n",
    "senders.py": """import bus
def whole(): bus.emit("user.made")
def partly(kind): bus.emit(f"user.{kind}")
def unknown(topic): bus.emit(topic.lower())
def send(topic): bus.emit(topic)
def through(): send("user.made")
def loaded(package): bus.load(f"{package}.tool.main")
def started(): bus.main("app.tool")
""",
}


def test_names_are_joined_across_files_and_refreshed():
    files = dict(SOURCES)
    graph = codegraph.index_sources(files, plugins=[BUS])

    def users(ref):
        return {hit.symbol.name for hit in graph.references(ref) if hit.reason == "named"}

    assert users("made") == {"whole", "partly", "through"}
    assert users("other") == {"unknown"}
    assert users("main") == {"loaded", "started"}

    files["app/handlers.py"] = files["app/handlers.py"].replace("user.made", "user.gone")
    files["more/tool.py"] = "def main(): ...\n"
    graph.refresh()
    assert users("made") == {"partly"}
    assert users("more/tool.py::main") == {"loaded"}
    assert list(graph.edges()) == list(codegraph.index_sources(files, plugins=[BUS]).edges())


def test_a_dotted_name_follows_a_definition_that_comes_and_goes_in_another_file():
    files = {"senders.py": "import bus\ndef loaded(): bus.load('app.tool.main')", "app/tool.py": ""}
    graph = codegraph.index_sources(files, plugins=[BUS])
    for text, linked in [("def main(): ...", True), ("\ndef main(): ...", True), ("def other(): ...", False)]:
        files["app/tool.py"] = text
        assert graph.refresh().resolved == ("app/tool.py",)
        edges = [edge for edge in graph.edges(confidence="possible") if edge.reason == "named"]
        assert [edge.target for edge in edges] == ["app/tool.py::main"] * linked
