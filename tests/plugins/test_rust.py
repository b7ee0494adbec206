"""Rust's symbols, test commands and checks. Resolution is specified in tests/cases."""

import shutil
import subprocess
from pathlib import Path

import pytest

import codegraph
from codegraph_rust.conditions import holds, needed_features

CASES = Path(__file__).parents[1] / "cases"
MODEL = "crates/model/src/lib.rs"


@pytest.fixture(scope="module")
def graph():
    with codegraph.index(CASES / "rust-workspace", cache=False) as graph:
        yield graph


def test_symbols(graph):
    order, rounded = graph.symbol(f"{MODEL}::Order"), graph.symbol("rounded")
    assert (order.kind, order.language, order.signature) == ("struct", "rust", "pub struct Order")
    assert (order.doc, order.decorators) == ("Some goods.", ("derive(Debug)",))
    assert (order.start_line, order.line, order.exported) == (4, 5, True)
    assert (rounded.signature, rounded.complexity) == ("fn rounded(amount: u32) -> u32", 3)
    assert not rounded.exported and not rounded.is_test and graph.symbol("rounds").is_test
    assert graph.symbol(MODEL).doc == "What the shop sells."
    assert graph.symbol(f"{MODEL}::Order.total").parent == order.id
    assert not graph.diagnostics and not graph.unresolved()


def test_tests_come_with_their_cargo_command(graph):
    cargo = ["cargo", "test", "--manifest-path", "./crates/model/Cargo.toml"]
    assert [list(command) for command in graph.tests("rounded").commands] == [
        [*cargo, "--lib", "--", "tests::rounds"],
        [*cargo, "--test", "orders", "--", "totals"],
    ]


def test_calls_have_their_arguments_also_inside_macros(graph):
    assert [tuple(call.arguments) for call in graph.calls("rounded")] == [("1",), ("1",)]
    assert ("rounded(1)", "1") in [tuple(call.arguments) for call in graph.calls("std.assert_eq")]


def test_unused_spares_main_and_a_librarys_exports(graph):
    assert [hit.symbol.id for hit in graph.unused()] == ["app/src/main.rs::forgotten"]


def test_a_broken_manifest_is_named_and_the_code_is_still_indexed():
    graph = codegraph.index_sources({"Cargo.toml": "[package\n", "src/lib.rs": 'fn f() { g("f"); }'})
    assert [problem.file for problem in graph.diagnostics] == ["Cargo.toml"]
    assert [mention.line for mention in graph.callers("f").mentions] == [1]


def test_settings_turn_features_on(tmp_path):
    root = shutil.copytree(CASES / "rust-features", tmp_path / "repo")
    (root / "codegraph.toml").write_text('cargo_features = ["fast"]')
    called = {hit.symbol.id for hit in codegraph.index(root, cache=False).callees("all")}
    assert {each for each in called if "run" in each} == {"src/lib.rs::Hasher.run"}


def test_predicates():
    assert holds('all(unix, any(feature = "a", windows), not(test))', {"a"})
    assert not holds('unix, not(any(feature = "a"))', {"a"})
    assert needed_features('all(test, feature = "a", feature = "b", not(feature = "c"))', ()) == {"a", "b"}
    assert needed_features('any(feature = "a", feature = "b")', {"b"}) == set()


BEFORE = """
#[derive(serde::Serialize)]
pub struct Order { pub total: u32 }
impl Order {
    pub fn renamed(&self) {}
    pub fn grows(&self) {}
    pub fn retyped(&self, name: &str) {}
    pub fn awaits(&self) -> bool { true }
    pub fn pair(&self) -> (u8, u8) { (0, 0) }
    pub fn widens(&self, name: &str) {}
    pub fn borrows(&self, bytes: &Vec<u8>) {}
}
pub trait Priced { fn price(&self); }
impl Priced for Order { fn price(&self) {} }
"""
USER = """mod order;
use order::Order;
fn run(order: &Order) {
    order.renamed();
    order.grows();
    order.retyped("a");
    if order.awaits() {}
    let (a, b) = order.pair();
    println!("{}", order.total);
    order.widens("a");
    order.borrows(&Vec::new());
}
"""


def test_review_finds_what_rustc_would_refuse(tmp_path):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    (tmp_path / "lib.rs").write_text(USER)
    (tmp_path / "order.rs").write_text(BEFORE)
    for command in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        subprocess.run([*git, *command], cwd=tmp_path, check=True, capture_output=True)
    after = BEFORE
    for old, new in {
        "renamed": "other",
        "grows(&self": "grows(&self, by: u8",
        "retyped(&self, name: &str": "retyped(&self, name: Order",
        "fn awaits": "async fn awaits",
        "(u8, u8) { (0, 0)": "(u8, u8, u8) { (0, 0, 0)",
        "total": "sum",
        "&Vec<u8>": "&[u8]",
        "widens(&self, name: &str": "widens(&self, name: impl Into<String>",
        "fn price(&self); ": "fn price(&self); fn tax(&self); ",
    }.items():
        after = after.replace(old, new)
    (tmp_path / "order.rs").write_text(after)
    broken = codegraph.index(tmp_path, cache=False).review().broken
    assert {(hit.file, hit.line) for hit in broken} == {
        *[("lib.rs", n) for n in range(4, 10)],
        ("order.rs", 14),
    }


def test_long_expressions():
    chain, total = "A" + ".go()" * 500, " + ".join(["one()"] * 2000)
    source = (
        f"struct A; impl A {{ fn go(self) -> Self {{ self }} }} fn one() {{}} fn f() {{ {chain}; {total}; }}"
    )
    graph = codegraph.index_sources({"lib.rs": source})
    assert (len(graph.callers("go")), len(graph.callers("one"))) == (500, 2000)


def test_a_macro_that_never_ends_is_cut_short():
    source = "macro_rules! m { ($($a:tt)*) => { m!($($a)* $($a)*); m!($($a)* $($a)*); fn made() {} } } m!(a);"
    graph = codegraph.index_sources({"lib.rs": source})
    assert not graph.diagnostics and graph.symbol("lib.rs::made").traits
