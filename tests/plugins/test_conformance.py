"""Each check of the conformance suite fails on a plugin that has the fault."""

import uuid

import pytest

from codegraph.plugin import File, Language, SymbolKind, Walker, grammar, parse, parts, terms
from codegraph.testing import case_faults, conformance_faults


class Words(Language):
    """Each line defines a word, and the file imports itself."""

    name, extensions = "words", (".words",)
    api_version = 2

    def extract(self, path, source):
        b = Walker(path, source, module="words")
        root = parse(grammar("tree_sitter_python"), source)
        for node in parts(root):
            b.define(b.text(node), SymbolKind.VARIABLE, node, node)
        b.site("imports", b.add(terms.Module(path)), root, "itself")
        facts = b.finish()
        self.spoil(facts.definitions, source)
        return facts

    def locate(self, specifier, folder, layout):
        return File(specifier)

    def spoil(self, definitions, source):
        pass


class Random(Words):
    def spoil(self, definitions, source):
        definitions[0].doc = uuid.uuid4().hex


class Twins(Words):
    def spoil(self, definitions, source):
        definitions.append(definitions[-1])


class Misplaced(Words):
    def spoil(self, definitions, source):
        definitions[-1].line += 9


class Fragile(Words):
    def spoil(self, definitions, source):
        if not source.endswith(b"\n"):
            raise ValueError("no line end")


class Outdated(Words):
    api_version = 0


@pytest.fixture
def case(tmp_path):
    (tmp_path / "a.words").write_text("one\ntwo\n")
    return tmp_path


@pytest.mark.parametrize(
    ("language", "fault"),
    [
        (Random, "indexed again in another folder: a cold build lacks"),
        (Twins, "share their id"),
        (Misplaced, "a.words::two: its name must lie in its span"),
        (Fragile, "a.words cut short: skipped: the words plugin failed: ValueError: no line end"),
        (Outdated, "words is written for version 0"),
    ],
)
def test_a_fault_is_found(case, language, fault):
    faults = conformance_faults(case, plugins=[language()])
    assert any(fault in each for each in faults), faults


def test_facts_that_depend_on_another_file_are_found(case, tmp_path_factory):
    moved = tmp_path_factory.mktemp("state") / "moved"

    class Nosy(Words):
        def spoil(self, definitions, source):
            if source.startswith(b"\n"):
                moved.touch()
            definitions[0].doc = str(moved.exists())

    (case / "b.words").write_text("three\n")
    assert conformance_faults(case, plugins=[Nosy()])[0].startswith("a.words moved down, refreshed: ")


def test_a_file_on_which_the_plugin_fails_meets_no_expectation(case):
    (case / "b.words").write_text("three  # never: a.words::one")
    problem = "skipped: the words plugin failed: ValueError: no line end"
    for check in (case_faults, conformance_faults):
        (fault,) = check(case, plugins=[Fragile()])
        assert fault.startswith(f"b.words: {problem}. Traceback")
        assert fault.endswith("in spoil")
