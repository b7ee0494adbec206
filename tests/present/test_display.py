"""Reprs and HTML."""

import pickle
import subprocess
import sys

import attrs
import pytest
from IPython.lib.pretty import pretty

import codegraph
from codegraph import Hit, Hits, Results, Review, Symbol, SymbolChange, Tree
from codegraph.display import Displayed


def test_every_public_record_is_displayed():
    records = [each for name in codegraph.__all__ if attrs.has(each := getattr(codegraph, name))]
    assert Symbol in records
    assert [each for each in records if not hasattr(each, "_repr_html_")] == []


def test_reprs(shop):
    assert repr(shop.symbol("checkout")) == "<function shop/orders.py::checkout, line 7>"
    callers = shop.callers("Voucher.charge")
    assert repr(callers).splitlines() == [
        "<2 hits, 2 possible, 1 unresolved site might add more>",
        "  symbol    confidence  kind   reason    at",
        "  checkout  possible    calls  dispatch  shop/orders.py:9",
        "  checkout  possible    calls  dispatch  shop/orders.py:10",
    ]
    assert pretty(callers) == repr(callers)
    assert repr(shop.callers("_dead")) == "<0 hits>"
    assert repr(shop.type_tree("Method")).splitlines() == [
        "Method  shop/pay/methods.py:1",
        "├ Card  shop/pay/methods.py:5",
        "└ Voucher  shop/pay/methods.py:12",
    ]


def test_a_table_cites_each_row_and_owns_up_to_doubt(shop, page):
    shown = page(shop.callers("Voucher.charge"))
    assert shown.texts("td")[:5] == ["checkout", "possible", "calls", "dispatch", "shop/orders.py:9"]
    assert "1 unresolved site might add more" in shown.texts()
    assert "shop/orders.py:11" in shown.texts("details")


def test_tests_come_with_their_command(shop, page):
    assert "tests/test_orders.py::test_checkout" in "".join(page(shop.tests("checkout")).texts("pre"))


def test_source_is_a_string_that_is_numbered_and_highlighted(shop, page):
    source = shop.source("main")
    assert source == "def main():\n    checkout(Card(), None)"
    assert "".join(page(source).texts("pre")) == "5def main():\n6    checkout(Card(), None)\n"
    assert '<span class="keyword">def</span>' in source._repr_html_()
    assert pickle.loads(pickle.dumps(source)).symbol == shop.symbol("main")


def test_a_report_says_which_of_its_lists_are_cut(shop, page):
    overview = shop.overview(limit=2)
    total = overview.totals["packages"]
    assert f"packages=[2 of {total}]" in repr(overview)
    assert f"2 of {total}" in page(overview).texts("summary")


def test_a_review_shows_both_signatures(shop, page):
    after = shop.symbol("checkout")
    changes = Results([SymbolChange(attrs.evolve(after, signature="def checkout()"), after)])
    fields = {field.name: Results() for field in attrs.fields(Review)}
    review = Review(**fields | {"base": "abc", "head": None, "signature_changes": changes})
    assert page(review).texts("td") == ["checkout", "def checkout()", after.signature, "shop/orders.py:7"]


@attrs.frozen
class Job(Displayed):
    queue: str
    handler: Symbol
    guards: tuple[Symbol, ...]
    file: str
    line: int


def test_a_new_kind_of_record_needs_no_display_code(shop, page):
    jobs = Results([Job("mail", shop.symbol("main"), (shop.symbol("kept"),), "jobs.py", 3)])
    assert repr(jobs[0]) == "<Job queue=mail handler=main guards=kept at=jobs.py:3>"
    assert page(jobs).texts("td") == ["mail", "main", "kept", "jobs.py:3"]
    (row,) = jobs.to_pandas().itertuples()
    assert (row.handler_id, row.guards, row.line) == ("shop/cli.py::main", ("shop/cli.py::kept",), 3)


def test_a_long_list_is_cut_and_says_so(shop, page):
    hits = Hits([Hit(shop.symbol("main"), "a.py", line) for line in range(1, 5001)])
    assert repr(hits).splitlines()[11:] == ["  main    a.py:10", "  … 4,990 more rows"]
    shown = page(hits)
    assert len(shown.all("tr")) == 101
    assert shown.texts("summary") == ["88 more rows, and 4,900 not shown: use to_pandas()"]
    assert len(hits.to_pandas()) == 5000


def test_a_very_deep_tree_is_cut_and_says_so(shop, page):
    tree = Tree(main := shop.symbol("main"))
    for _ in range(2999):
        tree = Tree(main, children=(tree,))
    assert repr(tree).endswith("… 2,990 more rows")
    assert page(tree).texts()[-1] == "… 1 more not shown"


def test_import_loads_no_presentation():
    code = "import sys, codegraph; print(*sys.modules); print(codegraph.Results([1]))"
    loaded, shown, *_ = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    heavy = ("pandas", "networkx", "pygments", "codegraph.present.")
    assert [name for name in loaded.split() if name.startswith(heavy)] == []
    assert shown == "<1 int>"


@pytest.mark.parametrize(
    ("library", "ask"),
    [("pandas", lambda graph: graph.symbols().to_pandas()), ("networkx", lambda graph: graph.to_networkx())],
)
def test_a_missing_extra_gives_the_install_command(shop, monkeypatch, library, ask):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(codegraph.MissingExtra, match=f"pip install {library}$") as caught:
        ask(shop)
    assert isinstance(caught.value, ImportError)
