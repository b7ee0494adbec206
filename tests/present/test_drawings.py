"""Subgraphs, package maps and their pictures."""

import random
import re
from itertools import combinations

import pytest

import codegraph
from codegraph import Edge, Results


def names(subgraph):
    return {symbol.qualified_name for symbol in subgraph.symbols}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"depth": 0}, set()),
        ({}, {"main", "Method.charge"}),
        ({"direction": "users", "tests": True}, {"main", "test_checkout"}),
        ({"direction": "uses", "external": True}, {"Method.charge", "json.dumps"}),
        ({"direction": "uses", "confidence": "possible"}, {"Method.charge", "Card.charge", "Voucher.charge"}),
    ],
)
def test_subgraph(shop, options, expected):
    assert names(shop.subgraph("checkout", kind="calls", **options)) == {"checkout", *expected}


def test_a_subgraph_goes_to_its_depth(shop):
    assert "Method.charge" not in names(shop.subgraph("main"))
    assert "Method.charge" in names(shop.subgraph("main", depth=2))


def test_a_subgraph_holds_members_and_every_edge_within(shop):
    part = shop.subgraph(["Card", shop.symbol("Method")], depth=0)
    assert names(part) == {"Card", "Card.__init__", "Card.charge", "Method", "Method.charge"}
    assert [edge.kind for edge in part.edges] == ["extends", "overrides", "calls"]


def test_a_constructor_has_its_callers(shop):
    assert "main" in names(shop.subgraph("Card.__init__"))


@pytest.mark.parametrize("options", [{"depth": -1}, {"direction": "up"}, {"kind": "cals"}, {"refs": 3}])
def test_a_bad_argument_is_named(shop, options):
    with pytest.raises(codegraph.InvalidArgument, match=next(iter(options))):
        shop.subgraph(**{"refs": "main"} | options)


def test_package_map(shop):
    found = shop.package_map()
    assert [package.path for package in found.packages] == [".", "shop", "shop/pay", "svc"]
    assert found.dependencies == shop.dependencies(level="package")
    rolled = shop.package_map(depth=1, tests=True)
    assert {package.path: package.files for package in rolled.packages}["shop"] == 5
    assert [(each.source, each.target) for each in rolled.dependencies] == [("tests", "shop")]
    files = shop.package_map("shop/pay", "file").packages
    assert [file.path for file in files] == ["shop/pay/__init__.py", "shop/pay/methods.py"]


def test_a_map_of_many_packages_rolls_them_up():
    graph = codegraph.index_sources({f"src/{top}/p{n}/m.py": "" for top in "ab" for n in range(20)})
    assert [(each.path, each.files) for each in graph.package_map().packages] == [
        ("src/a", 20),
        ("src/b", 20),
    ]


def boxes(shown):
    """The centre and size of each box."""
    places = [group["transform"] for group in shown.all("g") if group["class"] == "box"]
    return [
        (*map(float, re.findall(r"[-\d.]+", place)), float(frame["width"]), float(frame["height"]))
        for place, frame in zip(places, shown.all("rect"), strict=True)
    ]


def test_a_path_is_drawn_with_its_possible_call_dashed(shop, page):
    shown = page(shop.path("main", "Voucher.charge"))
    assert shown.texts("text")[:6:2] == ["main", "checkout", "Voucher.charge"]
    assert ["stroke-dasharray" in path for path in shown.all("path") if "stroke" in path] == [False, True]


def test_a_hierarchy_starts_at_its_base(shop, page):
    for answer in (shop.type_tree("Method"), shop.subtypes("Method"), shop.supertypes("Card")):
        shown = page(answer)
        centres = dict(zip(shown.texts("text")[::2], boxes(shown), strict=False))
        assert (
            max(base - card for base, card in zip(centres["Method"][:2], centres["Card"], strict=False)) < 60
        )
        assert (
            min(base - card for base, card in zip(centres["Method"][:2], centres["Card"], strict=False)) < -60
        )


@pytest.mark.parametrize("size", [1, 2, 5, 12, 30, 200])
def test_boxes_never_overlap_or_leave_the_picture(page, size):
    draw = random.Random(size)
    ids = [f"a.py::{'f' * draw.randint(1, 60)}{n}" for n in range(size)]
    edges = Results(Edge(*draw.choices(ids, k=2), "calls", "a.py", n + 1, 1) for n in range(2 * size))
    shown = page(edges.draw())
    (picture,), found = shown.all("svg"), boxes(shown)
    for (x, y, width, height), (other_x, other_y, other_width, _) in combinations(found, 2):
        assert abs(x - other_x) >= (width + other_width) / 2 or abs(y - other_y) >= height
    for x, y, width, height in found:
        assert width / 2 - 1 <= x <= int(picture["width"]) - width / 2
        assert height / 2 - 1 <= y <= int(picture["height"]) - height / 2
    total = len({id for edge in edges for id in (edge.source, edge.target)})
    assert min(total, 5) <= len(found) <= 36
    assert (f"{len(found)} of {total} nodes" in shown.html) == (len(found) < total)


def test_what_has_no_graph_says_so(shop, page):
    assert page(shop.callers("_dead").draw()).texts() == ["Nothing to draw"]
    with pytest.raises(codegraph.InvalidArgument, match="no symbols or edges"):
        shop.diagnostics.draw()
