"""The pictures of one feature and of one change."""

import base64
import gzip
import re

from playwright.sync_api import expect
from screen import button, card, cards, heading, section

import codegraph_explorer

CREATING = [
    "page Editor",
    "request send",
    "route POST /v1/feeds",
    "guard signed_in",
    "handler create",
    "call store",
    "table feeds",
    "table users",
]


def edit(blog):
    api = blog.root / "api.py"
    api.write_text(api.read_text().replace("def store(text)", "def store(text, author)"))
    (blog.root / "ignored.py").write_text("def not_source(): ...\n")
    blog.refresh()


def test_a_feature_has_an_address_for_each_start(explore, blog):
    page = explore(blog, "feature=POST /v1/feeds")
    assert cards(page) == CREATING
    for start in ("Editor", "send", "signed_in", "create"):
        button(page, f"Start here: {start}").click()
        expect(page.locator("main h1")).to_have_text(start)
        assert cards(page) == CREATING
    button(page, "Start here: feeds").click()
    expect(page).to_have_url(re.compile(r"#feature=table\+feeds$"))
    page.reload()
    expect(page.locator(".card[aria-description=route]")).to_have_count(2)


def test_a_card_shows_its_source(explore, blog):
    page = explore(blog)
    button(page, "Features").click()
    section(page, "Routes").get_by_role("button", name="POST /v1/feeds").click()
    card(page, "call store").click()
    expect(heading(page)).to_have_text("store")
    expect(section(page, "Source")).to_contain_text("INSERT INTO feeds")
    button(page, "Focus").click()
    expect(page.locator("canvas")).to_be_visible()


def test_a_route_s_text_stays_text_and_a_wrong_start_is_explained(explore, blog):
    page = explore(blog, "feature=GET /<img src=x>")
    expect(card(page, "route GET /<img src=x>")).to_be_visible()
    expect(page.locator("img")).to_have_count(0)
    page.evaluate("location.hash = 'feature=nonesuch'")
    expect(page.get_by_role("alert")).to_contain_text("nonesuch")


def test_a_change(explore, blog):
    edit(blog)
    page = explore(blog, "change=main", change="main")
    assert cards(page) == [
        "modified store",
        "broken create",
        "affected send",
        "affected Editor",
        "route POST /v1/feeds",
        "test test_api.py",
    ]
    expect(section(page, "To run the tests")).to_contain_text("test_api.py")
    card(page, "broken create").click()
    expect(page.locator("mark")).to_have_text("23")


def test_a_served_change_follows_edits_and_shows_their_difference(visit, blog):
    with codegraph_explorer.serve(blog) as server:
        page = visit(server.url, "change=HEAD")
        expect(page.locator("main")).to_contain_text("No indexed file has changed.")
        edit(blog)
        card(page, "modified store").click()
        expect(section(page, "Difference").locator("del, ins")).to_have_text(
            ["-def store(text):", "+def store(text, author):"]
        )
        page.get_by_label("Compare with").fill("nonesuch")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("nonesuch")
        page.close()


def test_a_saved_file_opens_on_its_picture_and_holds_no_ignored_file(visit, blog, tmp_path):
    edit(blog)
    for name, saving, shown in (
        ("a.html", {"feature": "Editor"}, "page Editor"),
        ("b.html", {"change": "main"}, "broken create"),
    ):
        codegraph_explorer.save(blog, tmp_path / name, **saving)
        expect(card(visit((tmp_path / name).as_uri()), shown)).to_be_visible()
        packed = re.search(r'id="saved"[^>]*>([^<]*)', (tmp_path / name).read_text())[1]
        assert b"not_source" not in gzip.decompress(base64.b64decode(packed))
