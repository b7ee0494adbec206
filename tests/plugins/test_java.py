"""Java's symbols, builds and unusual input. Resolution is specified in tests/cases/java-*."""

from pathlib import Path

import pytest

import codegraph
from codegraph_java.language import Java

CART = """\
package shop;

/**
 * A basket of goods.
 *
 *     indented
 */
@Entity(name = "cart")
public abstract class Cart<T> {
    /** The most it holds. */
    public static final int LIMIT = 10, FLOOR = 1;
    private int size;

    protected Cart() {}

    /// How many there are.
    /// Never negative.
    // Not part of the doc.
    public int size() { return size; }

    @Deprecated
    public <U> void put(java.util.Map<String, U> all, int counts[]) {
        for (int count : counts) {
            if (count > 0 && count < LIMIT) size += count == 1 ? 1 : 2;
        }
    }

    abstract void put(final @Nonnull String... names);

    @Override public String toString() { return ""; }

    public static void main(String[] arguments) {
        Runnable local = new Runnable() { public void run() {} };
    }

    public interface Listener { int VERSION = 1; void changed(); }
    enum State { OPEN }
    public record Line(String item) {}
}
"""

TESTS = {
    "src/test/java/shop/CartTest.java": """package shop;
        class CartTest {
            @BeforeEach void open() {}
            @Test void adds() {}
            void helper() {}
            @Nested class Empty { @ParameterizedTest void weighs(int n) {} }
        }""",
    "src/test/java/shop/OldTest.java": """package shop;
        public class OldTest extends TestCase { protected void setUp() {} public void testAdds() {} }""",
    "Loose.java": "import org.junit.Test; class Loose { @Test public void runs() {} }",
    "src/main/java/shop/test/Probe.java": """package shop.test;
        class Probe extends Base { public void testIt() {} }""",
}


@pytest.fixture(scope="module")
def cart():
    graph = codegraph.index_sources({"Cart.java": CART})
    return {symbol.id.partition("::")[2]: symbol for symbol in graph.symbols()}


def calls(graph):
    return {(e.source.partition("::")[2], e.target.partition("::")[2]) for e in graph.edges(kind="calls")}


def test_ids_kinds_exports_and_traits(cart):
    assert {id: (s.kind, s.exported, *s.traits) for id, s in cart.items() if id} == {
        "Cart": ("class", True, "abstract"),
        "Cart.LIMIT": ("constant", True, "static"),
        "Cart.FLOOR": ("constant", True, "static"),
        "Cart.size#field": ("field", False),
        "Cart.Cart": ("method", True, "constructor"),
        "Cart.size": ("method", True),
        "Cart.put(java.util.Map,int[])": ("method", True, "deprecated"),
        "Cart.put(String...)": ("method", False, "abstract"),
        "Cart.toString": ("method", True, "override", "implicit"),
        "Cart.main": ("method", True, "static", "entry"),
        "Cart.main.run": ("method", False),
        "Cart.Listener": ("interface", True),
        "Cart.Listener.VERSION": ("constant", True, "static"),
        "Cart.Listener.changed": ("method", True, "abstract"),
        "Cart.State": ("enum", False),
        "Cart.State.OPEN": ("constant", False, "static"),
        "Cart.Line": ("class", True),
        "Cart.Line.item": ("field", True),
    }


def test_signatures_docs_and_spans(cart):
    symbol = cart["Cart"]
    assert (symbol.signature, symbol.decorators) == (
        "public abstract class Cart<T>",
        ('Entity(name = "cart")',),
    )
    assert (symbol.start_line, symbol.line, symbol.end_line) == (8, 9, CART.count("\n"))
    assert symbol.doc.split() == ["A", "basket", "of", "goods.", "indented"]
    assert cart["Cart.size"].doc == "How many there are.\nNever negative."
    assert (cart["Cart.FLOOR"].signature, cart["Cart.FLOOR"].doc) == (
        "public static final int FLOOR = 1",
        "The most it holds.",
    )
    assert cart["Cart.Listener.changed"].signature == "void changed()"
    assert cart["Cart.put(java.util.Map,int[])"].complexity == 5


def test_test_code_and_its_traits():
    symbols = codegraph.index_sources(TESTS).symbols(kind="method")
    assert {symbol.name: (symbol.is_test, *symbol.traits) for symbol in symbols} == {
        "open": (True, "fixture"),
        "adds": (True, "test"),
        "helper": (True,),
        "weighs": (True, "test"),
        "setUp": (True, "fixture"),
        "testAdds": (True, "test"),
        "runs": (True, "test"),
        "testIt": (False,),
    }


@pytest.mark.parametrize(
    ("folder", "manifests", "command"),
    [
        ("", {"pom.xml": "<project/>"}, "mvn test -Dtest=CartTest#adds,CartTest$Empty#weighs"),
        (
            "core/",
            {"pom.xml": "<project><module>core</module></project>", "core/pom.xml": "<project/>", "mvnw": ""},
            "./mvnw test -pl core -am -Dsurefire.failIfNoSpecifiedTests=false"
            " -Dtest=CartTest#adds,CartTest$Empty#weighs",
        ),
        (
            "core/",
            {"core/build.gradle.kts": "", "gradlew": ""},
            "./gradlew -p ./core test --tests CartTest.adds --tests CartTest$Empty.weighs",
        ),
    ],
)
def test_commands_that_run_tests(folder, manifests, command):
    path = "src/test/java/shop/CartTest.java"
    graph = codegraph.index_sources({folder + path: TESTS[path], **manifests})
    assert graph.tests(folder + path).commands == [command.split()]


def test_only_a_broken_pom_gives_a_diagnostic():
    lenient = "\n<?xml version='1.0' encoding='ISO-8859-1'?><project><name>S&oslash;ren</name></project>"
    graph = codegraph.index_sources({"a/pom.xml": "<project>", "b/pom.xml": lenient, "A.java": "class A {}"})
    assert [diagnostic.file for diagnostic in graph.diagnostics] == ["a/pom.xml"]


def test_stubs_and_modern_syntax_parse_cleanly():
    java = Java()
    modern = Path(__file__).parents[1] / "cases" / "java-modern-syntax"
    sources = {**java.stubs(), **{path.name: path.read_bytes() for path in modern.iterdir()}}
    assert [path for path, source in sources.items() if java.extract(path, source).problems] == []


@pytest.mark.parametrize(
    "broken", ["void b() { int x = ; }", "void b() { a(; }", "void b() { if (x) { }", "void b( {}"]
)
def test_a_syntax_error_spares_the_other_members(broken):
    graph = codegraph.index_sources(
        {"A.java": f"class A {{\n  void a() {{ a(); }}\n  {broken}\n  void c() {{}}\n}}"}
    )
    assert ("A.a", "A.a") in calls(graph)
    assert graph.symbol("A.java::A.c").line == 4
    assert [diagnostic.file for diagnostic in graph.diagnostics] == ["A.java"]


def test_a_file_cut_short_keeps_its_class():
    graph = codegraph.index_sources({"A.java": "class A {\nvoid a() { b(); }\nvoid b() { for (;;) { a(); a("})
    assert ("A.a", "A.b") in calls(graph)


def test_no_prefix_of_a_file_raises():
    source = CART.encode()
    for end in range(0, len(source), 3):
        assert Java().extract("Cart.java", source[:end]).definitions


def test_long_chains_are_indexed():
    source = f"""class A {{
        A next() {{ return this; }}
        void put(int n) {{}} void put(String s) {{}}
        void sum(int n) {{ put({" + ".join(["n"] * 2000)}); }}
        void chain() {{ this{".next()" * 500}.put(""); }}
    }}"""
    graph = codegraph.index_sources({"A.java": source})
    assert calls(graph) == {("A.sum", "A.put(int)"), ("A.chain", "A.next"), ("A.chain", "A.put(String)")}


def test_every_overload_of_a_large_set_is_considered():
    overloads = "".join(f"class P{n} {{}} void put(P{n} p) {{}}\n" for n in range(40))
    graph = codegraph.index_sources({"A.java": f"class A {{ {overloads} void use(P39 p) {{ put(p); }} }}"})
    assert calls(graph) == {("A.use", "A.put(P39)")}


def test_a_method_reference_names_one_overload():
    source = """class A {
        static void show(String text) {} static void show(A a) {}
        java.util.function.Consumer<A> shown = A::show;
    }"""
    edges = codegraph.index_sources({"A.java": source}).edges(kind="references", confidence="possible")
    assert [edge.target for edge in edges if "show" in edge.target] == ["A.java::A.show(A)"]
