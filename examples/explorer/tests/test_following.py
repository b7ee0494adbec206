"""A served page follows the files."""

import time

from playwright.sync_api import expect
from screen import button, heading, nodes, section

import codegraph
import codegraph_explorer
from codegraph.plugin import hookimpl
from codegraph_python.language import Python


def test_edits_and_notes_show_up(visit, server, graph, root):
    page = visit(server.url, "in=shop/cart.py&select=shop/cart.py::Cart.total")
    cart = root / "shop/cart.py"
    cart.write_text(cart.read_text().replace("sum(self.prices)", "tax(self)") + "\n\ndef tax(cart): ...\n")
    expect(nodes(page)).to_contain_text(["tax"])
    expect(section(page, "Source")).to_contain_text("return tax(self)")
    expect(heading(page)).to_have_text("Cart.total")
    graph.notes.add("tax", "Not written yet.")
    expect(section(page, "Nodes").get_by_role("button", name="tax has notes")).to_be_visible()


def test_an_edit_within_one_line_shows_up(visit, blog):
    with codegraph_explorer.serve(blog) as server:
        page = visit(server.url, "select=api.py::signed_in")
        api = blog.root / "api.py"
        for table in ("users", "admins"):
            api.write_text(api.read_text().replace("FROM users", f"FROM {table}"))
            for title in ("Source", "Effects"):
                expect(section(page, title)).to_contain_text(f"FROM {table}")
        page.close()


def test_a_rescan_shows_its_progress(visit, root):
    release = root.parent / "release"

    class Slow(Python):
        name, extensions = "slow", (".slow",)

        def extract(self, *arguments):
            while not release.exists():
                time.sleep(0.05)
            return super().extract(*arguments)

    class Plugin:
        @hookimpl
        def register_languages(self, register):
            register(Slow())

    with codegraph_explorer.serve(codegraph.index(root, plugins=[Plugin()], workers=1)) as server:
        page = visit(server.url)
        (root / "late.slow").write_text("def late(): ...\n")
        button(page, "Rescan").click()
        try:
            expect(page.get_by_role("status")).to_have_text("Parsing files 0 of 1")
        finally:
            release.touch()
        expect(nodes(page)).to_contain_text(["late.slow"])
        expect(page.get_by_role("status")).to_be_hidden()
        page.close()


def test_a_failed_scan_keeps_the_picture_and_says_why(visit, server, root):
    page = visit(server.url)
    (root / "codegraph.toml").write_text("exclude = [")
    expect(page.get_by_role("alert")).to_contain_text("codegraph.toml")
    expect(nodes(page)).to_have_text(["payments/", "shop/"])
    (root / "codegraph.toml").write_text('exclude = ["payments"]')
    expect(nodes(page)).not_to_contain_text(["payments/"])
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_stopped_server_is_reported(visit, server, errors):
    page = visit(server.url)
    server.stop()
    expect(page.get_by_role("alert")).to_have_text("The explorer's server has stopped.")
    page.close()
    errors[:] = [error for error in errors if "net::ERR_" not in error]
