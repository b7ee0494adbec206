"""The outline tier: symbols for eight languages, and no claim that rests on an edge."""

import doctest
from pathlib import Path

import pytest

import codegraph
from codegraph.testing import conformance_faults
from codegraph.tools import Toolbox

SOURCES = {
    "cart.c": """\
typedef struct Cart { int size; } Cart;
typedef struct node { void (*visit)(int); } Node;
int total(Cart *cart);

/* Adds up the prices. */
static char **label(Cart *cart) {
    int local = total(cart);
    return 0;
}
""",
    "cart.h": "namespace shop {\nclass API Basket {\n  virtual int weigh() = 0;\n  int seen();\n};\n}\n",
    "cart.cc": """\
template <class T> const int& Basket<T>::seen() const {
    return shop::label(this->weigh());
}
TEST(Baskets, AreEmpty) { Basket().seen(); }
""",
    "cart.dart": """\
class Cart {
  Cart.empty();
  int get size => 0;
  /// Adds up the prices.
  int total() {
    return items.first.price();
  }
}
void _pay() { Cart.empty()..total(); }
""",
    "cart.lua": "local function tax() end\nfunction M:total()\n  return tax()\nend\nM.pay = function() end\n",
    "cart.rb": """\
module Shop
  class Cart
    LIMIT = 3
    # Adds up the prices.
    def total
      subtotal
    end
    def self.empty? = Shop::Cart.new.total
  end
end
""",
    "Cart.scala": """\
package shop
class Cart(size: Int) {
  def total: Int = {
    val local = 1
    Prices.lookup(local).net
  }
}
""",
    "Cart.swift": """\
struct Cart {
    let size = 0
    init() {}
}
extension Cart {
    private func total() -> Int {
        let local = prices.sum()
    }
}
""",
    "deploy": "#!/usr/bin/env bash\n# Ships it.\nship() {\n  python -c 'from tasks import *; nightly()'\n}\nship\n",
    "jobs.py": "def _a(): ...\ndef nightly(): ...\ndef forgotten(): ...\n",
}


@pytest.fixture(scope="module")
def graph():
    return codegraph.index_sources(SOURCES)


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("cart.c", "struct Cart 1-1; field Cart.size 1-1; struct node 2-2; field node.visit 2-2; type Node 2-2; function label 6-9"),
        ("cart.h", "class Basket 2-5; method Basket.weigh 3-3"),
        ("cart.cc", "method Basket.seen 1-3; function AreEmpty 4-4"),
        ("cart.dart", "class Cart 1-8; method Cart.empty 2-2; method Cart.size 3-3; method Cart.total 5-7; function _pay 9-9"),
        ("cart.lua", "function tax 1-1; method M.total 2-4; method M.pay 5-5"),
        ("cart.rb", "namespace Shop 1-10; class Shop.Cart 2-9; constant Shop.Cart.LIMIT 3-3; method Shop.Cart.total 5-7; method Shop.Cart.empty? 8-8"),
        ("Cart.scala", "class Cart 2-7; field Cart.size 2-2; method Cart.total 3-6"),
        ("Cart.swift", "struct Cart 1-4; field Cart.size 2-2; method Cart.init 3-3; method Cart.total 6-8"),
        ("deploy", "function ship 3-5"),
    ],
)  # fmt: skip
def test_symbols_span_their_definitions(graph, file, expected):
    symbols = [s for s in graph.symbols() if s.file == file and s.parent]
    found = {f"{s.kind} {s.qualified_name} {s.start_line}-{s.end_line}" for s in symbols}
    assert found == set(expected.split("; "))


@pytest.mark.parametrize(
    ("caller", "names"),
    [
        ("cart.c::label", {"total"}),
        ("cart.cc::Basket.seen", {"label", "weigh"}),
        ("cart.dart::Cart.total", {"price"}),
        ("cart.dart::_pay", {"empty", "total"}),
        ("cart.lua::M.total", {"tax"}),
        ("cart.rb::Shop.Cart.total", {"subtotal"}),
        ("cart.rb::Shop.Cart.empty?", {"Cart", "new", "total"}),
        ("Cart.scala::Cart.total", {"lookup", "net"}),
        ("Cart.swift::Cart.total", {"sum"}),
        ("deploy::ship", {"python"}),
    ],
)
def test_calls_are_unresolved_sites(graph, caller, names):
    answer = graph.callees(caller)
    assert not answer and {(site.name, site.reason) for site in answer.unresolved} == {
        (n, "outline") for n in names
    }


def test_no_edge_comes_from_a_name(graph):
    assert not graph.diagnostics and not [edge for edge in graph.edges() if not edge.file.endswith(".py")]


def test_callers_lists_the_sites_of_its_own_family_and_mentions_the_rest(graph):
    answer = graph.callers("cart.c::label")
    assert [(site.file, site.line) for site in answer.unresolved] == [("cart.cc", 2)] and not answer.mentions
    assert [(each.file, each.line) for each in graph.callers("Basket.seen").mentions] == [("cart.h", 4)]
    assert [(each.file, each.line) for each in graph.callers("nightly").mentions] == [("deploy", 4)]


def test_symbols_have_their_docs_signatures_and_visibility(graph):
    label = graph.symbol("cart.c::label")
    assert (label.doc, label.signature) == ("Adds up the prices.", "static char **label(Cart *cart)")
    assert graph.symbol("ship").doc == "Ships it." and graph.source("ship").startswith("ship() {")
    private = {symbol.name for symbol in graph.symbols() if not symbol.exported}
    assert private == {"label", "_pay", "tax", "total", "_a"}
    assert {hit.file for hit in graph.locate("add up the prices", 3)} == {"cart.c", "cart.dart", "cart.rb"}


@pytest.mark.parametrize("question", ["callers", "callees", "references", "impact", "tests"])
def test_answers_name_the_tier(graph, question):
    assert sum("Outline tier (shell)" in remark for remark in getattr(graph, question)("ship").remarks) == 1
    assert not any("Outline" in remark for remark in getattr(graph, question)("forgotten").remarks)


def test_a_declaration_is_no_mention_of_itself(graph):
    assert not any("mentioned" in doubt for doubt in graph.tests("cart.dart::_pay").doubts)


def test_status_names_the_tier(graph):
    assert graph.blind_spots().outlined["c"] == 2 and "python" not in graph.blind_spots().outlined
    assert "outline tier" in Toolbox(graph, tools="all").call("status").text
    assert graph.tests("ship").lower_bound


def test_nothing_that_outlined_code_has_or_names_is_likely_unused(graph):
    answer = graph.unused(library=False)
    assert {hit.symbol.name: hit.grade for hit in answer} == {
        "_a": "likely",
        "forgotten": "likely",
        "nightly": "possible",
    }
    assert {hit.file for hit in graph.untested()} == {"jobs.py"} and "left out" in answer.remarks[0]


def test_review_gives_the_changed_symbols(repo):
    graph = repo.write({"a.rb": "def kept\n  1\nend\ndef gone; end\ndef same; gone; end\n"}).commit().index()
    repo.write({"a.rb": "def kept\n  2\nend\ndef same; gone; end\nclass Fresh; end\n"})
    review = graph.review()
    changed = [[s.name for s in each if s.parent] for each in (review.modified, review.removed, review.added)]
    assert changed == [["kept"], ["gone"], ["Fresh"]] and not review.broken and review.tests.lower_bound


def test_it_conforms(tmp_path):
    for name in ("cart.c", "cart.dart"):
        (tmp_path / name).write_text(SOURCES[name])
    assert conformance_faults(tmp_path) == []


def test_the_page_and_its_recipe_for_a_new_language_work():
    page = Path(__file__).parents[2] / "docs/languages/outline.md"
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8", verbose=False)
    assert outcome.attempted and not outcome.failed
