"""The detail panel, and users' text in it."""

import base64
import gzip
import re

from playwright.sync_api import expect
from screen import heading, nodes, panel, search, section

import codegraph
import codegraph_explorer

HOSTILE = "'><img src=x onerror=alert(1)>'&amp;#%2F?{script}${x}<!--<script>"


def test_it_shows_what_is_known_of_a_symbol(explore, graph):
    graph.notes.add("Cart.total", "Rounds nowhere.", ["money"])
    page = explore(graph, "select=shop/cart.py::Cart.total")
    expect(page.locator(".signature")).to_have_text("def total(self) -> int")
    expect(page.locator(".doc")).to_have_text("The sum of the prices.")
    expect(section(page, "Source").locator("pre")).to_contain_text(["5 6 7", "return sum(self.prices)"])
    expect(section(page, "Notes").locator(".note > *")).to_have_text(["Rounds nowhere.", "money"])
    callers = section(page, "Connections").locator("details", has_text="called by")
    expect(callers.locator(".row .aside")).to_have_text(["checkout.py:7", "test_cart.py:5"])
    expect(section(page, "Impact").locator("b")).to_have_text(["2", "1", "1"])
    callers.get_by_role("button", name="checkout", exact=True).click()
    expect(heading(page)).to_have_text("checkout")
    expect(page.locator("h1 ~ .chip")).to_have_text(["async"])


def test_the_calls_unfold_a_step_at_a_time(explore, graph):
    page = explore(graph, "select=shop/checkout.py::retry")
    calls = section(page, "Call flow").locator(".row .name")
    expect(calls).to_have_text(["checkout"])
    page.get_by_label("Follow checkout").click()
    expect(calls).to_have_text(["checkout", "Cart", "Gateway.charge", "Cart.total", "Card.charge"])


def test_impact_opens_and_agrees_with_the_library(explore, graph):
    id = "payments/gateways.py::Card.charge"
    page = explore(graph, f"select={id}")
    impact = section(page, "Impact")
    expect(impact.locator("h2")).to_contain_text("2 only by possible edges")
    impact.get_by_role("button", name="in production").click()
    expect(impact.locator(".row .name")).to_have_text([hit.symbol.name for hit in graph.impact(id)])
    expect(impact.locator(".row .aside").first).to_have_text("possiblecheckout.py:7")
    search(page, "Cart.total")
    impact.get_by_role("button", name="1 tests").click()
    expect(impact.locator(".row .name")).to_have_text([hit.symbol.name for hit in graph.tests("Cart.total")])


def test_a_go_type_has_its_methods_in_other_files_and_their_callers(explore, write):
    files = {
        "go.mod": "module example.test/db\n",
        "store.go": "package db\n\ntype Store struct{}\n\nfunc (s *Store) Open() {}\n",
        "users.go": "package db\n\nfunc (s *Store) Users() { s.Open() }\n",
        "main.go": "package db\n\nvar shared Store\n\nfunc list() { shared.Users() }\n",
    }
    page = explore(codegraph.index(write(files)), "in=store.go::Store")
    expect(section(page, "Members").locator(".name")).to_have_text(["Open", "Users"])
    expect(nodes(page)).to_contain_text(["Users"])
    callers = section(page, "Connections").locator("details", has_text="called by")
    expect(callers.locator(".row .name")).to_have_text(["list"])


def test_a_package_s_dependents_are_packages(explore, graph):
    page = explore(graph, "select=payments/")
    users = section(page, "Connections").locator("details", has_text="imported by")
    expect(users.locator(".row .name")).to_have_text(["shop/"])


def test_an_orphaned_note_stays_in_sight(explore, graph, root):
    graph.notes.add("retry", "Gives up too soon.")
    (root / "shop/checkout.py").write_text("")
    graph.refresh()
    for view in ("", "in=shop/checkout.py"):
        notes = section(explore(graph, view), "Notes")
        expect(notes.locator(".note > *")).to_have_text(
            ["shop/checkout.py::retry", "Gives up too soon.", "its symbol is gone"]
        )


LONG = "def near(): ...\n\n\ndef far():\n" + "    x = 1\n" * 90 + "    near()\n"


def test_a_cited_line_is_shown(explore):
    page = explore(codegraph.index_sources({"a.py": LONG}), "in=a.py&select=a.py::near")
    section(page, "Connections").get_by_role("button", name="far", exact=True).click()
    expect(page.locator("mark")).to_have_text("95")
    expect(page.locator("mark")).to_be_in_viewport()
    expect(section(page, "Source")).to_contain_text("near()")
    search(page, "far")
    expect(page.locator("mark")).to_have_count(0)
    section(page, "Connections").get_by_role("button", name="a.py:95").click()
    expect(page.locator("mark")).to_have_text("95")


def test_the_panel_starts_at_its_top_for_another_symbol(explore):
    source = "".join(f"def f{n}():\n" + "    x = 1\n" * 40 + f"    f{1 - n}()\n" for n in range(2))
    page = explore(codegraph.index_sources({"a.py": source}), "in=a.py&select=a.py::f0")
    page.set_viewport_size({"width": 1280, "height": 400})
    row = section(page, "Call flow").get_by_role("button", name="f1", exact=True).first
    row.scroll_into_view_if_needed()
    expect(heading(page)).not_to_be_in_viewport()
    row.click()
    expect(heading(page)).to_have_text("f1")
    expect(heading(page)).to_be_in_viewport()


def test_a_double_click_on_a_row_goes_to_that_row_s_symbol(explore):
    source = "".join(f"def f{n}(): f{(n + 1) % 3}()\n" for n in range(3))
    page = explore(codegraph.index_sources({"a.py": source}), "in=a.py&select=a.py::f0")
    expect(section(page, "Source")).to_contain_text("f1()")
    section(page, "Connections").get_by_role("button", name="f1", exact=True).click()
    # The second half of the double click meets the row that now stands in that place.
    section(page, "Connections").get_by_role("button", name="f2", exact=True).dispatch_event(
        "click", {"detail": 2}
    )
    assert page.evaluate("location.hash") == "#in=a.py&select=a.py::f1"


def test_the_panel_can_be_widened(explore, graph):
    page = explore(graph, "select=shop/cart.py::Cart.total")
    edge = page.get_by_role("separator").bounding_box()
    page.mouse.move(edge["x"] + 4, 300)
    page.mouse.down()
    page.mouse.move(640, 300)
    page.mouse.up()
    expect(panel(page)).to_have_css("width", "800px")
    page.get_by_role("separator").press("ArrowRight")
    expect(panel(page)).to_have_css("width", "760px")


def test_users_text_stays_text(explore, write):
    closing = f"</script></style>{HOSTILE}"
    file = f"{HOSTILE}/{HOSTILE}.js"
    source = f'/** {closing} */\nexport function __proto__(a = "{closing}") {{}}\n'
    graph = codegraph.index(write({file: source, f"{HOSTILE}.py": "def ("}, HOSTILE))
    graph.notes.add("__proto__", closing, [HOSTILE.replace(" ", "")], author=closing)
    page = explore(graph)
    expect(page).to_have_title(f"{HOSTILE} · codegraph")
    expect(section(page, "Not fully indexed")).to_contain_text(f"{HOSTILE}.py")
    expect(nodes(page)).to_contain_text([f"{HOSTILE}/"])
    search(page, "__proto__")
    page.reload()
    expect(page.locator("h1 + .place")).to_have_text(f"{file}:2")
    for part in (
        page.locator(".signature"),
        page.locator(".doc"),
        *map(page.get_by_label, ("Source", "Notes")),
    ):
        expect(part.last).to_contain_text(closing)
    expect(page.locator("img, #app script")).to_have_count(0)


def test_source_reads_the_same_however_it_was_saved(explore, write):
    text = "# \f\u2028\ndef café():\n    return 'é'\n".replace("\n", "\r\n")
    page = explore(codegraph.index(write({"a.py": text.encode("utf-8-sig")})), "select=a.py::café")
    expect(section(page, "Source").locator("pre")).to_have_text(["2 3", "def café(): return 'é'"])


def test_an_export_without_sources_can_be_explored(explore, graph, tmp_path, errors):
    graph.export(tmp_path / "graph.json")
    page = explore(codegraph.load(tmp_path / "graph.json"), "select=shop/cart.py::Cart.total")
    expect(section(page, "Connections")).to_contain_text("checkout.py:7")
    expect(section(page, "Source").locator(".muted")).to_contain_text("loaded from an export")
    errors[:] = [error for error in errors if "404" not in error]


def test_a_saved_file_in_the_repository_mentions_nothing(root):
    (root / "views.py").write_text("def render(): ...\n")
    graph = codegraph.index(root)
    codegraph_explorer.save(graph, root / "graph.html")
    (root / "page.html").write_text("{{ render }}")
    graph.refresh()
    assert [each.file for each in graph.references("render").mentions] == ["page.html"]


def test_a_saved_file_holds_indexed_source_and_nothing_of_the_machine(graph, root, tmp_path):
    codegraph_explorer.save(graph, tmp_path / "graph.html")
    html = (tmp_path / "graph.html").read_text()
    data = gzip.decompress(base64.b64decode(re.search(r'id="saved"[^>]*>([^<]*)', html)[1])).decode()
    assert "return sum(self.prices)" in data
    assert "not-source" not in data and str(tmp_path) not in html + data
