"""The conventions by which pytest and unittest find tests."""

import re

_COLLECTED_FILE = re.compile(r"(^|/)(test_[^/]*|[^/]*_tests?|tests?)\.py$", re.IGNORECASE)
# A `test` folder deep in a package is as often a library for its users' tests, like `django.test`.
_SUPPORT_FILE = re.compile(r"(^|/)(tests/|conftest\.py$)|^(src/)?(test|testing)/")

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
