"""The explorer at a narrow width, by keyboard alone, and under axe's rules of accessibility."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from screen import button, card, heading, panel, section, tab_to

import codegraph
import codegraph_explorer

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
VIOLATIONS = """async () => (await axe.run({ preload: false })).violations.flatMap(
    (rule) => rule.nodes.map((node) => `${rule.id}: ${node.html.slice(0, 120)}`))"""
OVERFLOWS = "document.documentElement.scrollWidth > innerWidth"

only_saved = pytest.mark.parametrize("explore", ["saved"], indirect=True)


@pytest.mark.parametrize(("theme", "width"), [("light", 1440), ("dark", 400)])
def test_axe_finds_no_violation_and_no_view_overflows(visit, blog, theme, width):
    api = blog.root / "api.py"
    api.write_text(api.read_text().replace("def store(text)", "def store(text, author)"))
    blog.notes.add("store", "Slow.", ["speed"])
    views = {
        "in=api.py&select=api.py::store&line=14": "mark",
        "list=features": ".starts code",
        "feature=POST /v1/feeds": ".card",
        "change=main&select=api.py::store": "ins",
    }
    with codegraph_explorer.serve(blog) as server:
        page = visit(server.url)
        page.set_viewport_size({"width": width, "height": 900})
        page.evaluate(AXE.read_text("utf-8") + ";null")
        for view, last in views.items():
            page.evaluate("(view) => (location.hash = view)", f"{view}&theme={theme}")
            page.wait_for_selector(last)
            assert (page.evaluate(VIOLATIONS), page.evaluate(OVERFLOWS)) == ([], False), view
        page.get_by_role("combobox").fill("feeds")
        expect(page.get_by_role("option").first).to_be_visible()
        assert page.evaluate(VIOLATIONS) == []
        page.close()


@only_saved
def test_a_long_path_and_the_results_fit_a_narrow_window(explore):
    folders = "src/main/java/org/springframework/samples/petclinic/owner"
    graph = codegraph.index_sources({f"{folders}/OwnerController.java": "class OwnerController {}"})
    page = explore(graph, f"in={folders}/OwnerController.java")
    for width in (1280, 800, 400):
        page.set_viewport_size({"width": width, "height": 900})
        page.get_by_role("combobox").fill("owner")
        expect(page.get_by_role("option").first).to_be_in_viewport(ratio=0.99)
        page.get_by_role("combobox").fill("")
        for crumb in page.get_by_role("navigation").get_by_role("button").all():
            expect(crumb).to_be_in_viewport(ratio=0.9)
            assert crumb.evaluate("(crumb) => crumb.scrollWidth <= crumb.clientWidth")


@only_saved
def test_the_keyboard_alone_goes_from_a_search_to_a_feature_and_its_source(explore, blog):
    page = explore(blog)
    page.keyboard.press("/")
    page.keyboard.type("create")
    expect(page.get_by_role("option").first).to_contain_text("create")
    page.keyboard.press("Enter")
    expect(panel(page)).to_be_focused()
    tab_to(page, button(page, "Feature"), 1)
    page.keyboard.press("Enter")
    expect(card(page, "call store")).to_be_visible()
    tab_to(page, card(page, "call store"), 30, "Shift+Tab")
    page.keyboard.press("Enter")
    expect(heading(page)).to_have_text("store")
    tab_to(page, button(page, "Skip to the details"), 20, "Shift+Tab")
    page.keyboard.press("Enter")
    expect(panel(page)).to_be_focused()
    tab_to(page, section(page, "Connections").get_by_role("button", name="create", exact=True), 15)
    page.keyboard.press("Enter")
    expect(heading(page)).to_have_text("create")
    expect(panel(page)).to_be_focused()
