"""What Jest, Vitest, Mocha and node:test agree on: which code is a test."""

import re

from codegraph.plugin import Trait

PARAMETERIZED = "parameterized"
"""The trait of a test whose title is only known when it runs."""

_TEST_PATH = re.compile(
    r"(^|/)(__tests__|__mocks__|tests?|e2e|cypress)/|(^|[/._-])(test|spec|cy|test-d)\.[cm]?[jt]sx?$",
    re.IGNORECASE,
)
_TEST_IMPORT = re.compile(rb"""(?:from |require\()["'](?:node:test|vitest|@jest/globals|bun:test)["']""")
_CASES = frozenset({"test", "it", "specify", "xit", "fit", "xtest"})
_SUITES = frozenset({"describe", "suite", "context", "xdescribe", "fdescribe"})
_FIXTURES = frozenset({"beforeEach", "afterEach", "beforeAll", "afterAll", "before", "after"})
_MODIFIERS = frozenset(
    {
        "only",
        "skip",
        "todo",
        "each",
        "for",
        "concurrent",
        "sequential",
        "serial",
        "failing",
        "fails",
        "skipIf",
        "runIf",
    }
)
_LIKE_A_NAME = re.compile(r"[\w$#.]*")


def is_test_file(path: str, source: bytes) -> bool:
    """Whether a file is test code, by its path or by the runner that it imports."""
    return bool(_TEST_PATH.search(path) or _TEST_IMPORT.search(source))


def describe_callback(words: list[str], title: str | None) -> tuple[str, tuple[str, ...]] | None:
    """The name and traits of the callback that is passed to `it.only` or the like, with `title` as written.

    A title that could be mistaken for the name of a symbol gets the runner's word: `describe Parser`.
    """
    *receivers, word = [each for each in words if each not in _MODIFIERS] or [""]
    if receivers not in ([], ["t"], ["test"]):
        return None
    if word in _FIXTURES:
        return None if receivers == ["t"] else (word, (Trait.FIXTURE,))
    if title is None or word not in _CASES | _SUITES:
        return None
    traits: tuple[str, ...] = (Trait.TEST, Trait.SUITE) if word in _SUITES else (Trait.TEST,)
    quoted = re.fullmatch(r"""(["'`])((?:\\.|(?!\1).)*)\1""", title)
    text = re.sub(r"""\\(["'`\\])""", r"\1", quoted[2]) if quoted else title
    if not quoted or "${" in text or {"each", "for"}.intersection(words):
        traits += (PARAMETERIZED,)
    return f"{word} {text}".strip() if _LIKE_A_NAME.fullmatch(text) else text, traits


def title_of(name: str) -> str:
    """The title from which `describe_callback` made a name."""
    word, _, rest = name.partition(" ")
    return rest if word in _CASES | _SUITES and _LIKE_A_NAME.fullmatch(rest) else name
