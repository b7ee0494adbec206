"""What the runtime and test runners call by convention: xUnit, NUnit, MSTest, `Main`, and syntax."""

import re
from collections.abc import Set

from codegraph.plugin import Trait

_TEST_FOLDER = re.compile(r"(^|[/.])([Tt]ests?|\w*[a-z\dIE]Tests|Specs)(\.[^/]*)?/")
_TEST = re.compile(r"\w*(Fact|Theory)|Test|TestCase|TestCaseSource|(Data)?TestMethod")
_FIXTURE = re.compile(r"(OneTime|TestFixture)?(SetUp|TearDown)|(Test|Class|Assembly)(Initialize|Cleanup)")
_XUNIT_FIXTURES = {"Dispose", "InitializeAsync", "DisposeAsync"}
_INERT = {
    *("SuppressMessage", "MethodImpl", "Pure", "DebuggerStepThrough", "DebuggerHidden", "DebuggerDisplay"),
    *("ExcludeFromCodeCoverage", "EditorBrowsable", "Conditional", "Flags", "AttributeUsage", "DllImport"),
    *("NotNull", "MaybeNull", "AllowNull", "NotNullIfNotNull", "MemberNotNull", "DoesNotReturn", "Obsolete"),
}
_IMPLICIT = {
    *("ToString", "GetHashCode", "Equals", "Dispose", "DisposeAsync", "Deconstruct", "GetPinnableReference"),
    *("GetEnumerator", "GetAsyncEnumerator", "MoveNext", "MoveNextAsync", "GetAwaiter", "PrintMembers"),
}


def is_test_file(path: str) -> bool:
    """Whether a file lies in a folder such as `tests`, `Shop.Tests` or `Shop.UnitTests`."""
    return bool(_TEST_FOLDER.search(path))


def is_test(attributes: Set[str]) -> bool:
    """Whether these attributes make a method a test case."""
    return any(map(_TEST.fullmatch, attributes))


def spelled(keywords: Set[str], attributes: Set[str]) -> list[str]:
    """The traits that a keyword or attribute spells."""
    return [
        *[
            trait
            for trait in (Trait.STATIC, Trait.ABSTRACT, Trait.ASYNC, Trait.OVERRIDE)
            if trait in keywords
        ],
        *([Trait.INERT] if attributes and attributes <= _INERT else []),
        *(["deprecated"] if "Obsolete" in attributes else []),
    ]


def of_method(name: str, keywords: Set[str], attributes: Set[str], *, in_tests: bool) -> list[str]:
    """The traits that a method's name and attributes give it. `in_tests` is for a class with test cases."""
    if is_test(attributes):
        return [Trait.TEST]
    if any(map(_FIXTURE.fullmatch, attributes)) or (in_tests and name in _XUNIT_FIXTURES):
        return [Trait.FIXTURE]
    if (name == "Main" and "static" in keywords) or "ModuleInitializer" in attributes:
        return [Trait.ENTRY]
    return [Trait.IMPLICIT] if name in _IMPLICIT and "static" not in keywords else []
