"""The worked example of docs/plugins/namespaces.md, and through it what static languages need of the API."""

import re
from pathlib import Path

import attrs
import pytest

import codegraph
from codegraph.testing import case_faults

PAGE = (Path(__file__).parents[2] / "docs/plugins/namespaces.md").read_text(encoding="utf-8")
SOURCES = {name: text for text, name in re.findall(r"```java\n(// (\S+)\n.*?)```", PAGE, re.DOTALL)}
EXAMPLE = {"__name__": "__main__"}
exec(compile("\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), "mini.py", "exec"), EXAMPLE)


class Mini(EXAMPLE["Mini"]):
    def compilation_of(self, file, config):
        return file.path.split("/")[0]


def write(root, sources):
    for name, text in sources.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


def edges(graph):
    return {(e.file, e.line, e.kind, e.source, e.target) for e in graph.edges(confidence="possible")}


INTEROP = {
    "j/Till.java": """package shop;
        class Till {
            Item scan(Cart cart) {
                cart.add("x");    // calls: shop/Cart.mini::Cart.add(String)
                Extras.twice(cart, "x");    // calls: j/Extras.mini::Extras.twice(Cart,String)
                return new Item();    // calls: shop/Cart.mini::Item
            }
            Till() {}
            void ring(Item item) {}
        }""",
    "j/Extras.mini": """package shop;
        class Extras { @Extension static void twice(Cart cart, String code) {} }
        class Kiosk extends Till {
            void ring(Item item) {}    // overrides: j/Till.java::Till.ring
            void run(Cart cart) {
                cart.add(new Till().scan(cart));    // calls: shop/Cart.mini::Cart.add(Item)
                new Till();    // calls: j/Till.java::Till
            }
        }""",
}
EXTENSIONS = {
    "e/Tools.mini": """package tools;
        import model.*; import web.*; import java.util.*;
        class Tools {
            @Extension static void show(Animal self) {}
            @Extension static void show(Dog self) {}
            @Extension static void bark(Dog self) {}
            @Extension static void bark(Dog self, String sound) {}
            @Extension static void shout(String self) {}
            @Extension static void mount(Router self) {}
            @Extension static <T> T only(List<T> self) {}
            @Extension static void herd(Iterable<Dog> self) {}
            @Extension static void herd(Iterable<Rock> self) {}
        }""",
    "e/More.mini": """package more;
        import model.*;
        class More { @Extension static void show(Rock self) {} @Extension static void feed(Dog self) {} }""",
    "e/Hidden.mini": """package hidden;
        import model.*;
        class Hidden { @Extension static void groom(Dog self) {} }""",
    "e/Model.mini": """package model;
        class Animal {} class Dog extends Animal { void bark() {} }
        class Cat extends Animal {} class Rock {}""",
    "e/Use.mini": """package use;
        import model.*; import tools.*; import more.*; import java.util.*;
        class Use {
            void run(Dog dog, Cat cat, Rock rock, List<Dog> dogs, List<Rock> rocks) {
                dog.show();    // calls: e/Tools.mini::Tools.show(Dog)
                cat.show();    // calls: e/Tools.mini::Tools.show(Animal)
                rock.show();    // calls: e/More.mini::More.show(Rock)
                dog.bark();    // calls: e/Model.mini::Dog.bark(); never: e/Tools.mini::Tools.bark(Dog)
                dog.bark("a");    // calls: e/Tools.mini::Tools.bark(Dog,String)
                cat.feed();    // never: e/More.mini::More.feed(Dog)
                dog.groom();    // never: e/Hidden.mini::Hidden.groom(Dog)
                "a".shout();    // calls: e/Tools.mini::Tools.shout(String)
                "a".shout("b");    // external: java.lang.String.shout
                dogs.only().bark();    // calls: e/Model.mini::Dog.bark()
                Tools.only(dogs).bark();    // calls: e/Model.mini::Dog.bark()
                rocks.herd();    // calls: e/Tools.mini::Tools.herd(Iterable<Rock>)
            }
        }""",
    "e/Web.mini": """package use;
        import tools.*; import web.*;
        class Web {
            void run(Router router, Server server) {
                router.mount();    // calls: e/Tools.mini::Tools.mount(Router)
                server.mount();    // possible: e/Tools.mini::Tools.mount(Router)
                server.show();    // external: web.Server.show
            }
        }""",
}
HIDING = """package hiding;
    interface Runs { void run(); }
    class A implements Runs { @New void run() {} }
    class B extends A { @New void run() {} }
    class C extends B { void run() {} }
    class D extends A { void run() {} }
    class E extends A implements Runs { @New void run() {} }
    class F extends C {}
    class Use {
        void a(A a) { a.run(); }
        void b(F f) { f.run(); }    // calls: h/All.mini::C.run()
    }"""
PARTS = {
    f"p/Form.{n}.mini": f"package ui; @Partial class Form {{ void m{n}() {{ m0(); }} }}" for n in range(24)
} | {
    "p/Form.mini": "package ui; @Partial class Form { void put(String text) {} }",
    "p/Form.base.mini": """package ui;
        class Window { void close() {} void m3() {} }
        @Partial class Form extends Window { void put(Form child) {} }""",
    "p/Use.mini": """package ui;
        class Use {
            void run(Form form) {
                new Form();
                form.m23();    // calls: p/Form.23.mini::Form.m23()
                form.close();    // calls: p/Form.base.mini::Window.close()
                form.put(form);    // calls: p/Form.base.mini::Form.put(Form)
            }
        }""",
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    other_project = {
        "q/One.mini": "package two; @Partial class Program { void a() { b(); } }    // unresolved: b",
        "r/Two.mini": "package two; @Partial class Program { void b() {} }",
    }
    sources = SOURCES | INTEROP | EXTENSIONS | PARTS | other_project | {"h/All.mini": HIDING}
    return write(tmp_path_factory.mktemp("mini"), sources)


@pytest.fixture(scope="module")
def graph(root):
    return codegraph.index(root, cache=False, plugins=[Mini()])


def test_the_expectations_in_the_sources_hold(root):
    assert len(SOURCES) == 2
    assert "\n".join(case_faults(root, plugins=[Mini()])) == ""


def test_a_class_is_constructed_by_the_rules_of_its_own_language(graph):
    assert "j/Extras.mini" in {hit.symbol.file for hit in graph.callers("j/Till.java::Till.Till")}


def test_a_partial_class_is_one_symbol(graph):
    form = graph.symbol("Form")
    assert form.id == "p/Form.mini::Form" and graph.symbol("m7").parent == form.id
    rows = edges(graph)
    assert [row[4] for row in rows if row[:2] == ("p/Use.mini", 4)] == [form.id]
    assert ("p/Form.base.mini", 3, "extends", form.id, "p/Form.base.mini::Window") in rows
    assert len(graph.callers("m0")) == 24
    assert ("p/Form.3.mini::Form.m3()", "p/Form.base.mini::Window.m3()") in {row[3:] for row in rows}


def test_a_method_that_hides_starts_a_new_line_of_overrides(graph):
    rows = [row for row in edges(graph) if row[0] == "h/All.mini"]
    owner = lambda id: id.split("::")[1].split(".")[0]  # noqa: E731
    pairs = {(owner(row[3]), owner(row[4])) for row in rows if row[2] == "overrides"}
    assert pairs == {("A", "Runs"), ("C", "B"), ("D", "A"), ("D", "Runs"), ("E", "Runs")}
    assert {owner(row[4]) for row in rows if row[1:3] == (10, "calls")} == {"A", "D"}


def test_a_refresh_follows_parts_and_extensions_as_they_come_and_go(tmp_path):
    few = {name: text for name, text in PARTS.items() if not re.search(r"\.\d\d\.", name)}
    graph = codegraph.index(write(tmp_path, few | EXTENSIONS), cache=False, plugins=[Mini()])
    (tmp_path / "p/Form.mini").unlink()
    write(tmp_path, {"e/Hidden.mini": EXTENSIONS["e/Hidden.mini"].replace("package hidden", "package more")})
    graph.refresh()
    assert graph.symbol("Form").file == "p/Form.0.mini" and len(graph.callers("groom")) == 1
    write(tmp_path, {"p/F.mini": PARTS["p/Form.mini"]})
    graph.refresh()
    cold = codegraph.index(tmp_path, cache=False, plugins=[Mini()])
    assert (set(graph.symbols()), edges(graph)) == (set(cold.symbols()), edges(cold))
    assert graph.symbol("Form").file == "p/F.mini"


def test_names_may_ignore_case():
    class Caseless(Mini):
        frontend = EXAMPLE["CaselessFrontend"]

    source = """package p; import web.*;
        class A { void getName() {} }
        class B extends A { void GETNAME() {} void run(A a, Router r) { a.getname(); r.addRoute(); } }"""
    graph = codegraph.index_sources({"a.mini": source}, plugins=[Caseless()])
    assert [hit.symbol.name for hit in graph.callers("A.getName")] == ["run"]
    assert {(e.source, e.target) for e in graph.edges(kind="overrides")} == {
        ("a.mini::B.GETNAME()", "a.mini::A.getName()")
    }
    assert not graph.diagnostics, "Java's stubs are the prelude, though there is no Java file"
    assert "web.Router.addRoute" in {edge.target for edge in graph.edges(external=True)}


def test_an_author_hears_of_a_missing_prelude_and_where_extract_crashed():
    class Broken(Mini):
        rules = attrs.evolve(Mini.rules, prelude="mini.lang")

    graph = codegraph.index_sources({"a.mini": "class A { void f(A... all) {} }"}, plugins=[Broken()])
    prelude, crash = sorted(graph.diagnostics, key=lambda each: each.file)
    assert "mini" in prelude.message and "prelude 'mini.lang'" in prelude.message
    assert crash.file == "a.mini" and re.search(
        r"mini\.py:\d+ in method > .*builder\.py:\d+ in text", crash.message
    )
