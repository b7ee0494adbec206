"""Runs every folder of tests/cases, and checks that the runner itself can fail."""

from pathlib import Path

import pytest

from codegraph.testing import case_faults, conformance_faults

CASES = Path(__file__).parent / "cases"


@pytest.mark.parametrize("name", sorted(path.name for path in CASES.iterdir() if path.is_dir()))
def test_case(name):
    faults = case_faults(CASES / name)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    "name",
    [
        "go-generic-receiver-split",
        "java-anonymous-owner",
        "javascript-assigned-methods",
        "javascript-svelte-components",
        "kotlin-java-interop",
        "php-traits-and-magic",
        "python-super-mro",
        "rust-features",
        "typescript-await-generic",
    ],
)
def test_bundled_languages_conform(name):
    faults = conformance_faults(CASES / name)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    "expectation",
    [
        "calls: a.py::g",
        "never: a.py::f",
        "possible: a.py::f",
        "writes: a.py::f",
        "external: f",
        "unresolved: f",
    ],
)
def test_an_unmet_expectation_is_a_fault(tmp_path, expectation):
    (tmp_path / "a.py").write_text(f"def f(): ...\ndef g(): ...\nf()  # calls: a.py::f; {expectation}\n")
    assert case_faults(tmp_path) == [f"a.py:3 expected {expectation}; got calls: a.py::f"]


def test_a_case_that_checks_nothing_is_a_fault(tmp_path):
    assert case_faults(tmp_path) == ["the case has no expectation"]
    assert conformance_faults(tmp_path) == ["no file of the case was indexed"]
