import re

import attrs
import pytest

import codegraph
from codegraph.limits import MAX_ANSWER_CHARACTERS
from codegraph.present.text import Page, Style, describe, render
from codegraph.tools import Toolbox

CALLERS, LINES = 300, 400


@pytest.fixture(scope="module")
def toolbox():
    body = "".join(f"    value_{n} = 'line number {n} of a long function'\n" for n in range(LINES - 1))
    sources = {
        "a.py": f"def hub():\n{body}",
        "b.py": "from a import hub\n" + "".join(f"def user_{n}(): hub()\n" for n in range(CALLERS)),
        "c.py": f"def wide(): return '{'x' * 50_000}'\ndef small(): return '\x1b[2J'\n",
        "d.py": "def helper(): ...\n" + "".join(f"def user{n}(): helper()\n" for n in range(100)),
        "e.go": "package e\n\n// Start opens the port.\nfunc Start() {}\n",
    }
    return Toolbox(codegraph.index_sources(sources), tools="all")


def pages(toolbox, tool, **arguments):
    offset = 0
    while offset is not None:
        yield (text := toolbox.call(tool, {**arguments, "offset": offset}).text)
        more = re.search(r"For more: offset=(\d+)$", text)
        offset = int(more[1]) if more else None


def test_pages_keep_the_budget_and_give_every_row_once(toolbox):
    texts = list(pages(toolbox, "get_symbol", name="hub", limit=10_000))
    assert max(map(len, texts)) <= MAX_ANSWER_CHARACTERS
    whole = "\n".join(texts)
    assert re.findall(r"(?m)^b\.py:\d+  user_(\d+)", whole) == [str(n) for n in range(CALLERS)]
    assert re.findall(r"(?m)^ *(\d+)  ", whole) == [str(n + 1) for n in range(LINES)]


def test_a_long_section_does_not_hide_the_next(toolbox):
    text = toolbox.call("get_symbol", {"name": "hub"}).text
    assert re.search(rf"function hub: [1-9]\d* of {LINES} lines", text)
    assert re.search(rf"Called by: [1-9]\d* of {CALLERS}", text)


def test_a_small_function_with_many_callers_is_a_short_answer(toolbox):
    text = toolbox.call("get_symbol", {"name": "helper"}).text
    assert len(text) < 4000
    assert "Called by: 23 of 100" in text


def test_a_diagram_is_paged_whole(toolbox):
    texts = list(pages(toolbox, "callers", name="hub", mermaid=True, limit=10_000))
    assert all(text.startswith("flowchart") and len(text) <= MAX_ANSWER_CHARACTERS for text in texts)
    assert sum(text.count("-->") for text in texts) == CALLERS


def test_a_cut_line_says_so(toolbox):
    assert "[1000 of 50021 characters]" in toolbox.call("source", {"name": "wide"}).text


def test_a_huge_argument_is_not_echoed_past_the_budget(toolbox):
    assert (
        len(toolbox.call("get_symbol", {"name": [f"{n}" * 3000 for n in range(20)]}).text)
        <= MAX_ANSWER_CHARACTERS
    )


def test_source_cannot_drive_the_terminal(toolbox):
    assert toolbox.call("source", {"name": "small"}).text.endswith(r"return '\x1b[2J'")


def test_a_doc_comment_above_the_source_is_shown(toolbox):
    assert (
        "doc: Start opens the port.\n4  func Start() {}" in toolbox.call("get_symbol", {"name": "Start"}).text
    )


def test_an_offset_past_the_end_says_so(toolbox):
    assert (
        toolbox.call("callers", {"name": "helper", "offset": 100}).text
        == "offset=100 is past the last of 100 rows."
    )


def test_a_new_kind_of_report_needs_no_layout():
    door = attrs.make_class("Door", ["colour", "file", "line"])
    house = attrs.make_class("House", ["street_name", "doors"])("Elm", [door("red", "a.py", 3)])
    assert render(Page(describe(house)), Style()) == "street name: Elm\n\nDoors: 1 of 1\na.py:3  colour: red"


def test_a_type_lists_the_members_that_its_source_does_not_show():
    sources = {"a.go": "package p\ntype T struct{ n int }\n", "b.go": "package p\nfunc (T) Run() {}\n"}
    text = Toolbox(codegraph.index_sources(sources)).call("get_symbol", {"name": "T"}).text
    assert "Members: 1 of 1\nb.go:2  func (T) Run()" in text


def test_a_folder_s_overview_takes_it_as_one_thing():
    use = "from lib.x import f\n"
    sources = {"app/a.py": use, "app/deep/b.py": use, "lib/x.py": "def f(): ...\n"}
    text = Toolbox(codegraph.index_sources(sources)).call("overview", {"path": "app"}).text
    assert "In app: 2 of 2" in text
    assert re.search(r"app uses: 1 of 1\napp/a.py:1  app -> lib  \d uses", text)


def test_the_exact_tests_have_a_command_of_their_own():
    sources = {
        "a.py": "class A:\n    def f(self): ...\nclass B(A):\n    def f(self): ...\ndef use(a: A): a.f()\n",
        "test_a.py": "from a import B, use\ndef test_b(b: B): b.f()\ndef test_a(): use(B())\n",
    }
    text = Toolbox(codegraph.index_sources(sources)).call("impact", {"name": "B.f"}).text
    assert "only the exact ones: 1 of 1\npython -m pytest test_a.py::test_b\n" in text + "\n"


def test_a_check_with_no_rules_says_so(toolbox, shop):
    assert "No rules are set" in toolbox.call("check").text
    assert "No rules are set" not in Toolbox(shop, tools="check").call("check").text
