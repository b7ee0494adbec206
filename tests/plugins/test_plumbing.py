"""The helpers that frontends share."""

import pytest

from codegraph.plugin import doc_text, grammar, join_path, overwrite, parse_repaired, upwards


@pytest.mark.parametrize(
    "comments",
    [
        ["// One.", "//", "//   two"],
        ["/// One.\n", "///\n", "///   two\n"],
        ["# One.", "#", "#   two"],
        ["/**\n * One.\n *\n *   two\n */"],
        ["/*\n  One.\n\n    two\n*/"],
    ],
)
def test_doc_text_drops_markers_and_keeps_indentation(comments):
    assert doc_text(comments) == "One.\n\n  two"


def test_the_root_is_the_empty_path():
    assert list(upwards("a/b")) == ["a/b", "a", ""]
    assert [join_path("a/b", path) for path in ("../..", "./c", "../../..")] == ["", "a/b/c", ".."]


def test_a_repair_is_kept_only_if_it_helps():
    harmful, helpful = (rb"(\))", overwrite()), (rb"(\$\$)", overwrite())
    root = parse_repaired(grammar("tree_sitter_python"), b"f($$1)\n", [harmful, helpful])
    assert not root.has_error
    assert root.descendant_for_byte_range(4, 5).type == "integer"
