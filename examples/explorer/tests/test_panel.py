"""The detail panel, and users' text in it."""

import base64
import gzip
import re

from playwright.sync_api import expect
from screen import heading, nodes, search, section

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
    expect(section(page, "Impact").locator("b")).to_have_text([re.compile(rf"^{n}\+?$") for n in (2, 1, 2)])
    callers.get_by_role("button", name="checkout").click()
    expect(heading(page)).to_have_text("checkout")
    expect(page.locator("h1 ~ .chip")).to_have_text(["async"])


def test_the_calls_unfold_a_step_at_a_time(explore, graph):
    page = explore(graph, "select=shop/checkout.py::retry")
    calls = section(page, "Call flow").locator(".row .name")
    expect(calls).to_have_text(["checkout"])
    page.get_by_label("Follow checkout").click()
    expect(calls).to_have_text(["checkout", "Cart", "Gateway.charge", "Cart.total", "Card.charge"])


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


def test_a_saved_file_holds_indexed_source_and_nothing_of_the_machine(graph, root, tmp_path):
    codegraph_explorer.save(graph, tmp_path / "graph.html")
    html = (tmp_path / "graph.html").read_text()
    data = gzip.decompress(base64.b64decode(re.search(r'id="saved"[^>]*>([^<]*)', html)[1])).decode()
    assert "return sum(self.prices)" in data
    assert "not-source" not in data and str(tmp_path) not in html + data
