"""What no call shows in C#: scanned classes, default implementations, solutions, and generic repositories."""

import subprocess
from textwrap import dedent

import pytest

import codegraph


def index(files):
    graph = codegraph.index_sources({path: dedent(text) for path, text in files.items()})
    assert list(graph.diagnostics) == []
    return graph


def likely(graph):
    return {hit.symbol.qualified_name for hit in graph.unused(library=False) if hit.grade == "likely"}


def test_a_library_may_find_a_class_by_its_base():
    source = """
        using System; using AutoMapper; using FluentValidation;
        class Maps : Profile {}
        abstract class Rules<T> : AbstractValidator<T> {}
        class NameRules : Rules<string> {}
        class Failure : Exception {}
        class Plain {}
        static class Theme {
            public static bool GetRound(BindableObject view) => true;
            public static bool GetSquare(BindableObject view) => true;
        }
    """
    graph = index({"A.cs": source, "Page.xaml": '<Image Theme.Round="True"/>'})
    assert likely(graph) == {"Failure", "Plain", "Theme.GetSquare"}


@pytest.mark.parametrize(
    ("types", "dead"),
    [
        ("typeof(IPlugin).Assembly.GetTypes()", set()),
        ("AppDomain.CurrentDomain.GetAssemblies().SelectMany(each => each.DefinedTypes)", set()),
        ("new Type[0]", {"Echo", "Helper"}),
    ],
)
def test_a_scan_may_find_a_class_by_a_base_that_the_code_names(types, dead):
    source = f"""
        using System; using System.Linq;
        foreach (var type in {types}) ((IPlugin)Activator.CreateInstance(type)).Run();
        interface IPlugin {{ void Run(); }}
        class Echo : IPlugin {{ public void Run() => Helper.Say(); }}
        static class Helper {{ public static void Say() {{}} }}
        interface IOld {{}}
        class Old : IOld {{}}
    """
    assert likely(index({"Program.cs": source})) == {"IOld", "Old", *dead}


def broken_by(root, before, added):
    (root / "A.cs").write_text(before)
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm start"):
        subprocess.run(["git", *command.split()], cwd=root, check=True)
    (root / "B.cs").write_text(added)
    with codegraph.index(root, cache=False) as graph:
        return {hit.symbol.name for hit in graph.review("HEAD").broken}


def test_a_constant_fits_a_nullable_number_of_any_width(tmp_path):
    takers = "static class A { public static void Key(uint? key) {} public static void Flag(bool? on) {} }"
    callers = "class B { void Fits() => A.Key(80); void Clashes() => A.Flag(80); }"
    assert broken_by(tmp_path, takers, callers) == {"Clashes"}


def test_a_derived_interface_may_implement_a_member(tmp_path):
    interfaces = """
        interface IBase { void Run(); void Run(int times); int Size { get; } }
        interface IWhole : IBase { void IBase.Run() {} void IBase.Run(int times) {} int IBase.Size => 1; }
        interface IHalf : IBase { void IBase.Run() {} int IBase.Size => 1; }
        interface IHiding : IBase { new void Run() {} new void Run(int times) {} int IBase.Size => 1; }
        interface IUnsized : IBase { void IBase.Run() {} void IBase.Run(int times) {} }
    """
    classes = "".join(f"class {name} : I{name} {{}}\n" for name in ("Whole", "Half", "Hiding", "Unsized"))
    assert broken_by(tmp_path, interfaces, classes) == {"Half", "Hiding", "Unsized"}


SLN = "\ufeff\r\nMicrosoft Visual Studio Solution File, Format Version 12.00\r\n" + "".join(
    f'Project("{{FAE0}}") = "{name}", "{path}", "{{1}}"\r\nEndProject\r\n'
    for name, path in [("Core", r"..\v2\Core\Core.csproj"), ("Tests", r"Tests\Tests.csproj")]
)
SLNX = """<Solution>
  <Folder Name="/src/"><Project Path="../v2/Core/Core.csproj" /></Folder><Project Path="Tests/Tests.csproj" />
</Solution>"""


@pytest.mark.parametrize("solution", [{"app/App.sln": SLN}, {"app/App.slnx": SLNX}])
def test_a_solution_says_which_project_is_meant(solution):
    core = "public class Cart { public static void Add() {} }"
    tests = '<Project><ProjectReference Include="$(Libraries)Core.csproj"/></Project>'
    graph = index(
        {
            **solution,
            **{f"{version}/Core/Core.csproj": "<Project/>" for version in ("v1", "v2")},
            **{f"{version}/Core/Cart.cs": core for version in ("v1", "v2")},
            **{f"app/Tests/{name}.csproj": tests for name in ("Legacy", "Tests")},
            "app/Tests/A.cs": "public class A { [Fact] public void Adds() => Cart.Add(); }",
        }
    )
    assert graph.callers("v1/Core/Cart.cs::Cart.Add") == []
    assert [each[2] for each in graph.tests("v2/Core/Cart.cs::Cart.Add").commands] == [
        "./app/Tests/Tests.csproj"
    ]


def test_making_an_object_runs_the_initialisers_of_its_fields():
    source = """
        public static class Ids { public static int Next() => 1; }
        public class Cart { int id = Ids.Next(); public Cart(int size) {} }
        public class Order { public int Id { get; } = Ids.Next(); }
        public class Gift : Order {}
        public class Lazy { public int Id => Ids.Next(); }
    """
    made = ("Cart(1)", "Order()", "Gift()", "Lazy()")
    cases = "".join(f"[Fact] public void Makes{each.partition('(')[0]}() {{ new {each}; }}" for each in made)
    graph = index({"Shop.cs": source, "tests/A.cs": f"public class A {{ {cases} }}"})
    assert {hit.symbol.name for hit in graph.tests("Ids.Next")} == {"MakesCart", "MakesOrder", "MakesGift"}


def test_making_a_java_object_runs_them_too():
    source = "class Cart { int id = next(); Cart() {} static int next() { return 1; } }"
    case = "import org.junit.Test; class CartTest { @Test public void makes() { new Cart(); } }"
    graph = index({"src/main/java/Cart.java": source, "src/test/java/CartTest.java": case})
    assert [hit.symbol.name for hit in graph.tests("Cart.next")] == ["makes"]


def test_the_callers_of_a_generic_repository_choose_its_table():
    store = """
        using System.Linq; using Microsoft.EntityFrameworkCore;
        public class Book {} public class Author {} public class Shelf {}
        public class Db : DbContext { DbSet<Book> Books; DbSet<Author> Authors; DbSet<Shelf> Shelves; }
        public interface IRepository<E> { void Add(E entity); int Count(); }
        public class Repository<T>(Db db) : IRepository<T> where T : class {
            private readonly DbSet<T> set = db.Set<T>();
            public void Add(T entity) => db.Set<T>().Add(entity);
            public int Count() => set.Count();
            public T Head() => Get(0);
            public T Get(int id) => db.Set<T>().Find(id);
        }
    """
    uses = """
        public class Authors(Db db) : Repository<Author>(db) { public Author First() => Get(1); }
        public class Service<S>(IRepository<S> all) { public int Size() => all.Count(); }
        public class Shop(IRepository<Book> books, Authors authors, Service<Shelf> shelves) {
            void Stock() => books.Add(null);
            void Browse() => books.Count();
            void Greet() => authors.Head();
            void Measure() => shelves.Size();
        }
    """
    assert {
        table.name: ({each.name for each in table.readers}, {each.name for each in table.writers})
        for table in index({"Store.cs": store, "Uses.cs": uses}).tables()
    } == {
        "Books": ({"Browse"}, {"Stock"}),
        "Authors": ({"First", "Greet"}, set()),
        "Shelves": ({"Measure"}, set()),
    }
