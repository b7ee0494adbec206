"""The methods that the annotations of JUnit and TestNG name in strings."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Use, named
from codegraph.plugin.findings import ById, ByName, Claim, Named
from codegraph_java.frameworks.annotations import class_named, hierarchy, package_of
from codegraph_java.names import method_name

_JUPITER = "org.junit.jupiter"
_TESTNG = "org.testng.annotations"


def _source(use: Use) -> Iterator[Claim]:
    """`factory`, or `pkg.Class#factory(int)`. With no name, the factory is called like the test."""
    test = use.subject
    for text in [each.text for each in use.argument(None, "value").items] or [test.name]:
        owner, _, name = (text or "").partition("(")[0].rpartition("#")
        member = name if use.method == "FieldSource" else method_name(name)
        holder = class_named(use, owner) if owner else test.owner or test
        # A nested test class may use the members of the classes around it.
        found = holder.field(member) or class_named(use, package_of(holder)).field(member)
        for each in [found] if use.method == "FieldSource" else found.items:
            if each.id and each.id != test.id:
                yield ById(each.id, "references" if use.method == "FieldSource" else "calls")


def _provider(use: Use) -> Iterator[Claim]:
    method = use.subject
    name = use.argument(None, "name").text or method.name
    yield Named("data provider", (f"{method.owner.id} {name}",), method.id)


def _provided(use: Use) -> Iterator[Claim]:
    if name := use.argument(None, "dataProvider").text:
        owners = use.argument(None, "dataProviderClass").classes or [use.subject.owner or use.subject]
        for owner in hierarchy(owners[0]):
            yield ByName("data provider", (f"{owner.id} {name}",), "calls")


TESTING = Framework(
    "junit",
    "java",
    rules={
        **dict.fromkeys(named([f"{_JUPITER}.params.provider"], "MethodSource", "FieldSource"), _source),
        **dict.fromkeys(named([f"{_JUPITER}.api.condition"], "EnabledIf", "DisabledIf"), _source),
        f"{_TESTNG}.DataProvider": _provider,
        **dict.fromkeys(named([_TESTNG], "Test", "Factory"), _provided),
    },
)
