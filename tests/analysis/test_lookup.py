import pytest

import codegraph


@pytest.fixture(scope="module")
def graph(build):
    return build(
        {
            "shop/__init__.py": "",
            "shop/cart.py": '''
                import json

                class Cart:
                    """Holds items."""

                    def add_item(self, item):
                        def check(): ...
                        return json.dumps(item)

                    @property
                    def total(self): ...

                    @total.setter
                    def total(self, value): ...

                    def _secret(self): ...

                def check(): ...
                def add(): ...
            ''',
            "shop/wish.py": "class List:\n    def add_item(self): ...\n    def padded(self): ...\n",
            "web/items.js": "export function addItemToCart() {}\n",
            "Box.java": "class Box {\n Box() {}\n void put(int a) {}\n void put(String a, int b) {}\n}\n",
        }
    )


@pytest.mark.parametrize(
    ("ref", "id"),
    [
        ("shop/cart.py::Cart.add_item", "shop/cart.py::Cart.add_item"),
        ("cart.py::add_item", "shop/cart.py::Cart.add_item"),
        ("Cart.add_item", "shop/cart.py::Cart.add_item"),
        ("shop.cart.Cart.add_item", "shop/cart.py::Cart.add_item"),
        ("shop.Cart", "shop/cart.py::Cart"),
        ("shop/cart.py:6", "shop/cart.py::Cart.add_item"),
        ("cart.py:8", "shop/cart.py::Cart.add_item"),
        ("shop/cart.py:1", "shop/cart.py"),
        ("./shop/cart.py", "shop/cart.py"),
        ("shop.wish", "shop/wish.py"),
        ("check", "shop/cart.py::check"),
        ("add_item.check", "shop/cart.py::Cart.add_item.check"),
        ("total", "shop/cart.py::Cart.total"),
        ("Box", "Box.java::Box"),
        ("put(String, int)", "Box.java::Box.put(String,int)"),
        ("json.dumps", "json.dumps"),
    ],
)
def test_every_form_of_reference(graph, ref, id):
    assert graph.symbol(ref).id == id
    assert graph.symbol(graph.symbol(ref)).id == id


@pytest.mark.parametrize(
    ("ref", "candidates"),
    [
        ("add_item", ["shop/cart.py::Cart.add_item", "shop/wish.py::List.add_item"]),
        ("Box.put", ["Box.java::Box.put(String,int)", "Box.java::Box.put(int)"]),
    ],
)
def test_an_ambiguous_name_lists_its_candidates(graph, ref, candidates):
    with pytest.raises(codegraph.AmbiguousSymbol) as error:
        graph.callers(ref)
    assert [symbol.id for symbol in error.value.candidates] == candidates


@pytest.mark.parametrize("ref", ["Cart.add_itme", "art.add_item", "wrong.py::Cart.add_item"])
def test_a_near_miss_is_suggested_and_not_substituted(graph, ref):
    with pytest.raises(codegraph.SymbolNotFound) as error:
        graph.symbol(ref)
    assert error.value.suggestions[0].id == "shop/cart.py::Cart.add_item"


@pytest.mark.parametrize("ref", ["%", "'", "a\0b", "::", "cart.py:999", "../cart.py", "/cart.py", "a." * 500])
def test_odd_references_match_nothing(graph, ref):
    with pytest.raises(codegraph.SymbolNotFound):
        graph.symbol(ref)


def test_search_ranks_whole_names_then_words_then_substrings(graph, names):
    assert names(graph.search("add")) == [
        "add",
        "Cart.add_item",
        "List.add_item",
        "addItemToCart",
        "List.padded",
    ]
    assert names(graph.search("addItem")) == ["Cart.add_item", "List.add_item", "addItemToCart"]
    assert names(graph.search("item cart")) == ["addItemToCart", "Cart.add_item"]
    assert names(graph.search("add", kind="function", file="shop")) == ["add"]
    assert graph.search("%") == []


def test_lists_of_definitions(graph, names):
    assert names(graph.symbols(kind="class", language="python")) == ["Cart", "List"]
    assert names(graph.outline("shop/wish.py")) == ["List", "List.add_item", "List.padded"]
    assert "Cart.add_item.check" in names(graph.outline("shop"))
    skeleton = names(graph.skeleton("shop/cart.py"))
    assert skeleton[:4] == ["shop.cart", "Cart", "Cart.add_item", "Cart.total"]
    assert set(skeleton) - set(names(graph.public_api("shop/cart.py"))) == {"shop.cart", "Cart._secret"}
    assert graph.stats().files_by_language == {"java": 1, "javascript": 1, "python": 3}
    assert graph.stats().symbols == len(graph.symbols())


def test_source_follows_a_file_that_changed_since_indexing(repo):
    graph = repo.write({"a.py": "def f():\n    return 1\n"}).index()
    assert graph.source(repo.root / "a.py") == "def f():\n    return 1"
    repo.write({"a.py": "x = '\f'\n\ndef f():\n    return 22\n"})
    assert graph.source("f") == "def f():\n    return 22"


@pytest.mark.parametrize(
    ("question", "arguments", "named"),
    [
        ("symbol", {"ref": ""}, "ref"),
        ("symbol", {"ref": None}, "ref"),
        ("symbols", {"kind": "fn"}, "kind"),
        ("edges", {"kind": ["calls", "call"]}, "kind"),
        ("edges", {"confidence": "high"}, "confidence"),
        ("search", {"text": " "}, "text"),
        ("search", {"text": "a", "limit": 0}, "limit"),
        ("callers", {"ref": "add", "depth": -1}, "depth"),
        ("impact", {"ref": "add", "depth": "2"}, "depth"),
        ("path", {"a": "add", "b": 3}, "b"),
        ("call_tree", {"ref": "add", "direction": "up"}, "direction"),
        ("explain", {"ref": "add", "detail": "full"}, "detail"),
        ("cycles", {"level": "module"}, "level"),
        ("hotspots", {"by": "size"}, "by"),
        ("source", {"ref": "json.dumps"}, "ref"),
        ("unused", {"roots": [3]}, "roots"),
    ],
)
def test_a_bad_argument_is_named(graph, question, arguments, named):
    with pytest.raises(codegraph.InvalidArgument, match=rf"^{named}\b"):
        getattr(graph, question)(**arguments)


def test_an_empty_repository_has_empty_answers(build):
    graph = build({})
    for question in (
        "symbols",
        "edges",
        "skeleton",
        "public_api",
        "unused",
        "untested",
        "dependencies",
        "check",
    ):
        assert getattr(graph, question)() == []
    assert graph.overview().stats.files == 0


@pytest.mark.parametrize("ref", ["cut.ipynb", "cut.ipynb:3", "cut.ipynb::total"])
def test_a_reference_into_a_skipped_file_says_why_it_was_skipped(build, ref):
    with pytest.raises(
        codegraph.SymbolNotFound, match=r"since cut\.ipynb was skipped: .*not a valid notebook"
    ):
        build({"cut.ipynb": '{"cells": ['}).callers(ref)
