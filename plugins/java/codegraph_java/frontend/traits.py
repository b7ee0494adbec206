"""What the runtime and test runners call by convention: JUnit 3 to 5, TestNG, `main`, serialisation."""

from tree_sitter import Node

from codegraph.plugin import Trait
from codegraph_java.frontend.lowering import Lowering
from codegraph_java.frontend.modifiers import Modifiers

_TESTS = {"Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory"}
_FIXTURES = {
    when + around
    for when in ("Before", "After")
    for around in ("", "Each", "All", "Class", "Method", "Test", "Suite")
} | {"Parameters", "DataProvider"}
_RULES = {"Rule", "ClassRule", "RegisterExtension"}
_SPELLED = ("Override", "Deprecated")
_INERT = {
    *("SuppressWarnings", "SafeVarargs", "FunctionalInterface"),
    *("Nullable", "NonNull", "Nonnull", "NotNull", "CheckReturnValue", "CanIgnoreReturnValue"),
}

# By name and number of parameters.
_IMPLICIT_METHODS = {
    *(("toString", 0), ("hashCode", 0), ("equals", 1), ("finalize", 0)),
    *(
        ("readObject", 1),
        ("writeObject", 1),
        ("readResolve", 0),
        ("writeReplace", 0),
        ("readObjectNoData", 0),
    ),
}
_IMPLICIT_FIELDS = {"serialVersionUID", "serialPersistentFields"}


def of_declaration(modifiers: Modifiers) -> list[str]:
    """The traits that a keyword or annotation spells."""
    others = modifiers.annotations.keys() - _SPELLED
    return [
        *([Trait.INERT] if others and others <= _INERT else []),
        *[trait for trait in (Trait.STATIC, Trait.ABSTRACT) if trait in modifiers.keywords],
        *[name.lower() for name in _SPELLED if name in modifiers.annotations],
    ]


def of_method(b: Lowering, name: str, modifiers: Modifiers, arity: int) -> list[str]:
    """The traits that a method's name, keywords and annotations give it."""
    traits = of_declaration(modifiers)
    # JUnit 3 has no annotations: it goes by names in the subclasses of `TestCase`.
    by_name = b.current.is_test and b.owners[-1].extends and arity == 0 and Trait.STATIC not in traits
    if not _TESTS.isdisjoint(modifiers.annotations) or (
        by_name and name.startswith("test") and "public" in modifiers.keywords
    ):
        traits.append(Trait.TEST)
    elif (b.current.is_test and not _FIXTURES.isdisjoint(modifiers.annotations)) or (
        by_name and name in ("setUp", "tearDown")
    ):
        traits.append(Trait.FIXTURE)
    elif name == "main" and arity <= 1 and "private" not in modifiers.keywords:
        traits.append(Trait.ENTRY)
    elif (name, arity) in _IMPLICIT_METHODS or b.owners[-1].form == "annotation_type_declaration":
        # An annotation's elements are read by reflection.
        traits.append(Trait.IMPLICIT)
    return traits


def of_field(name: str, modifiers: Modifiers) -> list[str]:
    """The traits that a field's name, keywords and annotations give it."""
    traits = of_declaration(modifiers)
    if not _RULES.isdisjoint(modifiers.annotations):
        traits.append(Trait.FIXTURE)
    elif name in _IMPLICIT_FIELDS:
        traits.append(Trait.IMPLICIT)
    return traits


def holds_tests(b: Lowering, body: Node) -> bool:
    """Whether a class that lies outside the test folders is test code all the same."""
    if b.current.is_test or not (b"org.junit" in b.source or b"org.testng" in b.source):
        return False
    return any(
        not _TESTS.isdisjoint(Modifiers(b, member).annotations)
        for member in body.named_children
        if member.type == "method_declaration"
    )
