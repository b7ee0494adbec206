"""Every folder of `cases` is a Cargo project that compiles, with its expectations in comments."""

from pathlib import Path

import pytest

from codegraph.testing import case_faults, conformance_faults

CASES = sorted((Path(__file__).parent / "cases").iterdir())


@pytest.mark.parametrize("check", [case_faults, conformance_faults])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case, check):
    faults = check(case)
    assert not faults, "\n".join(faults)
