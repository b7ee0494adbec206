import pytest

import codegraph


@pytest.fixture(scope="module")
def graph():
    return codegraph.index_sources(
        {
            "cart.py": "class Cart:\n    def total(self): ...\n",
            "pay.py": "from cart import Cart\ndef pay(cart: Cart, other):\n    cart.total() + other.total()",
        }
    )


def test_facts_show_definitions_sites_and_terms(graph):
    text = graph.facts("pay.py")
    assert "  2: function pay.py::pay\n" in text
    assert "  3:10 calls total: Call(Member(Parameter('cart'" in text
    assert "Module('cart')" in text


def test_why_shows_each_outcome_with_the_values_behind_it(graph):
    known, unknown = graph.why("pay.py:3").split("\n\n")
    assert known.startswith("pay.py:3:10 calls total\n  -> calls cart.py::Cart.total (exact)\n")
    assert "= object of cart.py::Cart" in known
    assert "  -> unresolved (untyped_parameter)" in unknown
    assert "= whatever flows into pay.py::pay(other)" in unknown


def test_why_needs_a_line_with_a_site(graph):
    assert graph.why("cart.py:1") == "The plugin gave no site for cart.py:1."
    with pytest.raises(codegraph.InvalidArgument, match="site"):
        graph.why("pay.py")
