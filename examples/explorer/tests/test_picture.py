"""Moving about the picture, served and saved."""

import re

from playwright.sync_api import expect
from screen import button, count, double_click, heading, nodes, picture, position, search, section

import codegraph


def test_it_opens_on_the_packages_and_drills_down(explore, graph):
    page = explore(graph)
    expect(nodes(page)).to_have_text(["payments/", "shop/"])
    double_click(nodes(page).filter(has_text="shop/"))
    expect(nodes(page)).to_have_text(["__init__.py", "cart.py", "checkout.py", "payments/"])
    double_click(nodes(page).filter(has_text="cart.py"))
    expect(nodes(page)).to_contain_text(["total"])
    page.evaluate("history.back()")
    expect(heading(page)).to_have_text("cart.py")
    page.keyboard.press("Escape")
    expect(heading(page)).to_have_text("shop/")
    page.keyboard.press("Escape")
    expect(nodes(page)).to_have_text(["payments/", "shop/"])


def test_the_pointer_selects_and_opens_a_node(explore, graph):
    page = explore(graph, "in=shop/cart.py")
    page.locator("canvas").click(position=position(page, "Cart"))
    expect(heading(page)).to_have_text("Cart")
    double_click(page.locator("canvas"), position(page, "Cart"))
    expect(page).to_have_url(re.compile(r"#in=shop/cart\.py::Cart$"))


def test_search_reveals_a_symbol_and_the_url_keeps_the_view(explore, graph):
    page = explore(graph)
    page.get_by_role("combobox").fill("nonesuch")
    expect(page.get_by_role("search")).to_contain_text("Nothing matches.")
    search(page, "card charge")
    button(page, "Dark").click()
    page.get_by_label("overrides").uncheck()
    page.reload()
    expect(heading(page)).to_have_text("Card.charge")
    expect(page.get_by_label("overrides")).not_to_be_checked()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_filters_change_the_links_and_the_counts(explore, graph):
    page = explore(graph)
    expect(count(page, "calls")).to_have_text("2")
    expect(count(page, "possible")).to_have_text("1")
    page.get_by_label("possible").uncheck()
    expect(count(page, "calls")).to_have_text("1")
    page.get_by_label("test code").check()
    expect(count(page, "calls")).to_have_text("2")
    expect(page.get_by_role("note")).to_contain_text("3 nodes, 2 links")
    for kind in ("calls", "imports", "instantiates"):
        page.get_by_label(kind).uncheck()
    expect(page.get_by_role("note")).to_contain_text("3 nodes, 1 link ")


def test_focus_shows_users_and_uses_to_a_depth(explore, graph):
    page = explore(graph, "select=shop/cart.py::Cart.total")
    button(page, "Focus").click()
    expect(nodes(page)).to_have_text(["prices", "total", "checkout"])
    button(page, "2").click()
    expect(nodes(page)).to_contain_text(["retry"])
    button(page, "Leave").click()
    expect(nodes(page)).to_have_text(["payments/", "shop/"])


def test_a_focus_leaves_out_mere_importers(explore, write):
    files = {f"user{n}.py": "from top import run\nimport middle\n" for n in range(5)}
    files |= {"low.py": "def work(): ...\n", "top.py": "from middle import step\ndef run(): step()\n"}
    files["middle.py"] = "from low import work\ndef step(): work()\n"
    page = explore(codegraph.index(write(files)), "focus=low.py::work&depth=3")
    expect(nodes(page)).to_have_text(["work", "step", "run"])


def test_back_returns_to_each_symbol_and_keeps_the_theme(explore, graph):
    page = explore(graph, "in=shop/checkout.py")
    for name in ("checkout", "retry"):
        section(page, "Nodes").get_by_role("button", name=name, exact=True).click()
        expect(heading(page)).to_have_text(name)
    button(page, "Dark").click()
    for name in ("checkout", "checkout.py"):
        page.evaluate("history.back()")
        expect(heading(page)).to_have_text(name)
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_3d_turns_under_the_pointer_and_2d_comes_back(explore, graph):
    page = explore(graph, "in=shop/cart.py")
    flat = picture(page)
    button(page, "3D").click()
    solid = picture(page)
    page.mouse.move(300, 150)
    page.mouse.down()
    page.mouse.move(420, 190)
    page.mouse.up()
    assert len({flat, solid, picture(page)}) == 3
    button(page, "Fit").click()
    assert picture(page) == solid
    button(page, "2D").click()
    assert picture(page) == flat


def test_labels_colours_and_theme_each_change_the_picture(visit, server):
    page = visit(server.url, "in=shop/cart.py")
    seen = [picture(page)]
    for control in (button(page, "Dark"), button(page, "File"), page.get_by_label("labels")):
        control.click()
        seen.append(picture(page))
    assert len(set(seen)) == 4


def test_only_a_possible_link_is_dashed(visit, server):
    page = visit(server.url)
    page.evaluate("""() => {
        const { stroke } = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.stroke = function () {
            window.dashed ||= this.getLineDash().length > 0;
            stroke.call(this);
        };
    }""")
    for view, dashed in (("Gateway.charge&hide=overrides", False), ("Card.charge", True)):
        page.evaluate("(view) => (location.hash = view)", f"focus=payments/gateways.py::{view}")
        expect(heading(page)).to_have_text(view.partition("&")[0])
        picture(page)
        assert page.evaluate("window.dashed") is dashed


def test_a_crowded_file_is_cut_and_says_so(explore):
    source = "".join(f"def f{n}(): f{n // 2}()\n" for n in range(300))
    page = explore(codegraph.index_sources({"many.py": source}), "in=many.py")
    expect(page.get_by_role("note")).to_contain_text("The 120 most connected of 301 nodes")
    search(page, "f299")
    expect(heading(page)).to_have_text("f299")
    expect(section(page, "Nodes").locator("[aria-current=true]")).to_have_text("f299")


def test_an_empty_repository_and_a_stale_address_are_explained(explore):
    page = explore(codegraph.index_sources({}), "in=gone.py&space=4d")
    expect(page.locator(".notice")).to_contain_text(
        ["gone.py is not in the graph.", "No source file is indexed."]
    )
