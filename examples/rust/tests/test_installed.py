"""Once the package is installed, the library, the CLI and the MCP server answer on Rust."""

import ast
import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

import codegraph
import codegraph_rust
from codegraph.tools import QUESTIONS, Effect, Status, Toolbox

CASES = Path(__file__).parent / "cases"
SCRIPTS = Path(sys.executable).parent
MODEL = "crates/model/src/lib.rs"


@pytest.fixture
def root(tmp_path):
    root = shutil.copytree(CASES / "workspace", tmp_path / "workspace")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        subprocess.run([*git, *command], cwd=root, check=True, capture_output=True)
    return root


def test_symbols(root):
    graph = codegraph.index(root)
    order, rounded = graph.symbol(f"{MODEL}::Order"), graph.symbol("rounded")
    assert (order.kind, order.language, order.signature) == ("struct", "rust", "pub struct Order")
    assert (order.doc, order.decorators) == ("Some goods.", ("derive(Debug)",))
    assert (order.start_line, order.line, order.exported) == (4, 5, True)
    assert (rounded.signature, rounded.complexity) == ("fn rounded(amount: u32) -> u32", 3)
    assert not rounded.exported and not rounded.is_test and graph.symbol("rounds").is_test
    assert graph.symbol(MODEL).doc == "What the shop sells."
    assert graph.symbol(f"{MODEL}::Order.total").parent == order.id
    assert not graph.diagnostics and not graph.unresolved()


def test_tests_come_with_their_cargo_command(root):
    tests = codegraph.index(root).tests("rounded")
    assert {hit.symbol.name for hit in tests} == {"rounds", "totals"}
    cargo = ["cargo", "test", "--manifest-path", "./crates/model/Cargo.toml"]
    assert [list(command) for command in tests.commands] == [[*cargo, "--", "tests::rounds", "totals"]]


def test_unused_spares_main_and_a_librarys_exports(root):
    assert [hit.symbol.id for hit in codegraph.index(root).unused()] == ["app/src/main.rs::forgotten"]


def test_review_finds_the_callers_of_a_renamed_method(root):
    (root / MODEL).write_text((root / MODEL).read_text().replace("fn total", "fn sum"))
    broken = {(hit.file, hit.line) for hit in codegraph.index(root).review().broken}
    assert broken == {("app/src/main.rs", 4), ("crates/model/tests/orders.rs", 5)}


def test_every_question_answers(root):
    toolbox = Toolbox(root, tools="all")
    given = {"name": f"{MODEL}::Order", "to": "rounded", "query": "order", "path": MODEL}
    given |= {"file": MODEL, "site": f"{MODEL}:9", "route": "/"}
    for question in QUESTIONS.values():
        if question.effect is Effect.READS:
            arguments = {each.name: given[each.name] for each in question.parameters if each.required}
            answer = toolbox.call(question.name, arguments)
            assert answer.status is not Status.ERROR, (question.name, answer.text)


def test_why_explains_an_impl():
    text = codegraph.index(CASES / "traits", cache=False).why("src/shapes.rs:7")
    assert "implements src/lib.rs::Shape" in text


def test_the_cli(root):
    command = [SCRIPTS / "codegraph", "--repo", root, "callers", f"{MODEL}::Order.total"]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert "app/src/main.rs:4" in output and "main.rs:5" not in output


def test_the_mcp_server(root):
    home = {"CODEGRAPH_HOME": os.environ["CODEGRAPH_HOME"]}
    server = StdioServerParameters(command=str(SCRIPTS / "codegraph-mcp"), args=[str(root)], env=home)

    async def ask():
        async with Client(server) as client:
            return await client.call_tool("impact", {"name": "rounded"})

    assert "app/src/main.rs:4" in asyncio.run(ask()).content[0].text


def test_a_broken_manifest_is_named_and_the_code_is_still_indexed(root):
    (root / "app/Cargo.toml").write_text("[package\n")
    graph = codegraph.index(root)
    assert [problem.file for problem in graph.diagnostics] == ["app/Cargo.toml"]
    assert graph.symbol("forgotten")


def test_long_expressions():
    chain, total = "A" + ".go()" * 500, " + ".join(["one()"] * 2000)
    source = (
        f"struct A; impl A {{ fn go(self) -> Self {{ self }} }} fn one() {{}} fn f() {{ {chain}; {total}; }}"
    )
    graph = codegraph.index_sources({"lib.rs": source})
    assert (len(graph.callers("go")), len(graph.callers("one"))) == (500, 2000)


def test_only_the_public_plugin_api_is_imported():
    sources = Path(codegraph_rust.__file__).parent.glob("*.py")
    nodes = [node for source in sources for node in ast.walk(ast.parse(source.read_text()))]
    names = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    names |= {f"{n.module}.{alias.name}" for n in nodes if isinstance(n, ast.ImportFrom) for alias in n.names}
    public = {"codegraph.plugin", *(f"codegraph.plugin.{name}" for name in codegraph.plugin.__all__)}
    assert {name for name in names if name.partition(".")[0] == "codegraph"} <= public
