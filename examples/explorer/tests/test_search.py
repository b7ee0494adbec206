"""The search box."""

from playwright.sync_api import expect
from screen import card, heading, search

import codegraph


def test_an_exact_route_comes_first_and_opens(explore, blog):
    page = explore(blog)
    page.get_by_role("combobox").fill("GET /v1/feeds")
    expect(page.get_by_role("option")).to_contain_text(["GET /v1/feedsindex", "GET /v1/feeds/{id}/iconfeeds"])
    page.keyboard.press("Enter")
    expect(heading(page)).to_have_text("index")
    expect(card(page, "route GET /v1/feeds")).to_be_visible()


def test_overloads_show_their_parameters(explore):
    source = "class Owner { void pet(int id) {} void pet(String name) {} }"
    page = explore(codegraph.index_sources({"Owner.java": source}))
    page.get_by_role("combobox").fill("pet")
    expect(page.get_by_role("option").locator(".name")).to_have_text(
        ["Owner.pet(String name)", "Owner.pet(int id)"]
    )


def test_words_find_a_symbol_that_none_of_them_names(explore, blog):
    page = explore(blog)
    search(page, "keep new article in database")
    expect(heading(page)).to_have_text("store")
