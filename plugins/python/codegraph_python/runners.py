"""The conventions by which pytest and unittest find and run tests."""

import re
from collections.abc import Sequence

from codegraph.plugin import MAX_NAMED_TESTS, Symbol

_COLLECTED_FILE = re.compile(r"(^|/)(test_[^/]*|[^/]*_tests?|tests?)\.py$", re.IGNORECASE)
# A `test` folder deep in a package is as often a library for its users' tests, like `django.test`.
_SUPPORT_FILE = re.compile(r"(^|/)(tests/|conftest\.py$)|^(src/)?(test|testing)/")
_SHARED_CLASS = re.compile(r"^_|Abstract|Base|Common|Mixin")

SET_UP_NAMES = frozenset(
    {
        *("setUp", "setUpClass", "setUpModule", "setUpTestData", "asyncSetUp"),
        *("tearDown", "tearDownClass", "tearDownModule", "asyncTearDown"),
        *("setup", "setup_method", "setup_class", "setup_function", "setup_module"),
        *("teardown", "teardown_method", "teardown_class", "teardown_function", "teardown_module"),
    }
)


def holds_tests(path: str) -> bool:
    """Whether a runner collects the functions of this file."""
    return _COLLECTED_FILE.search(path) is not None


def is_test_code(path: str) -> bool:
    """Whether a file is a test or supports one."""
    return holds_tests(path) or _SUPPORT_FILE.search(path) is not None


def pytest_command(tests: Sequence[Symbol]) -> list[str]:
    """One pytest run of these tests. Pytest runs unittest's cases too."""
    selected = {test.file if len(tests) > MAX_NAMED_TESTS else _node_id(test) for test in tests}
    narrowest = [id for id in selected if "::" not in id or id.partition("::")[0] not in selected]
    return ["python", "-m", "pytest", *sorted(f"./{id}" if id[0] in "-@" else id for id in narrowest)]


def _node_id(test: Symbol) -> str:
    *classes, name = test.qualified_name.split(".")
    # A mixin's tests run under the names of its subclasses.
    if classes and _SHARED_CLASS.search(classes[-1]):
        return test.file
    return "::".join([test.file, *classes, name])
