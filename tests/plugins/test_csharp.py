"""C#'s symbols, its tests and their commands, and what `review` finds."""

import subprocess
from pathlib import Path

import pytest

import codegraph
from codegraph.testing import conformance_faults

CART = """\
namespace Shop;

/// <summary>Holds <see cref="Item"/> objects &amp; sums them.</summary>
[Serializable]
public sealed class Cart : IDisposable
{
    public const int Limit = 3;
    public int Size { get; private set; }
    internal decimal Total => Size * 2m;
    public Cart(int size) => Size = size;
    public static Cart operator *(Cart cart, int times) => cart;
    public async Task<int> Add(string code, int amount = 1) => amount > 0 ? Size : 0;
    public void Clear() => Console.WriteLine("Shop.Cart.Restore");
    public void Restore() {}
    void IDisposable.Dispose() {}
    private enum State { Open }
}
public record struct Item(string Code);
public delegate void Listener(Item item);
public interface IPriced { int Price(); }
public class Gift : IPriced { public int Price() => 0; }
"""
USE = """\
namespace Shop;
class Till
{
    void Sell(Cart cart)
    {
        cart.Add("A", amount: 2);
        cart.Clear();
        cart.Restore();
        Open();
    }
    void Open() { new Cart(1); }
    Listener listener;
}
"""
TESTS = """\
using NUnit.Framework;
namespace Shop.Checks;
public abstract class Shared { [Test] public void Clears() => new Cart(0).Clear(); }
public class CartTests : Shared
{
    [SetUp] public void Start() {}
    public class Inner { [TestCase(1)] public void Adds(int n) => new Cart(n).Add("A"); }
}
"""
FILES = {
    "Shop/Shop.csproj": "<Project><ImplicitUsings>enable</ImplicitUsings></Project>",
    "Shop/Cart.cs": CART,
    "Shop/Till.cs": USE,
    "Checks/Checks.csproj": '<Project><ProjectReference Include="$(Root)Shop.csproj"/></Project>',
    "Checks/CartTests.cs": TESTS,
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("csharp")
    for path, text in FILES.items():
        (root / path).parent.mkdir(exist_ok=True)
        # As Visual Studio saves them.
        (root / path).write_text(text, encoding="utf-8-sig", newline="\r\n")
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm start"):
        subprocess.run(["git", *command.split()], cwd=root, check=True)
    return root


@pytest.fixture(scope="module")
def graph(root):
    with codegraph.index(root, cache=False) as graph:
        assert list(graph.diagnostics) == []
        yield graph


def test_symbols(graph):
    found = [each for each in graph.symbols(file="Shop/Cart.cs") if each.kind != "module"]
    assert {
        each.id.partition("::")[2]: (each.kind, each.exported, *sorted(each.traits)) for each in found
    } == {
        "Cart": ("class", True),
        "Cart.Limit": ("constant", True, "static"),
        "Cart.Size": ("field", True),
        "Cart.Total": ("field", False, "property"),
        "Cart.Cart": ("method", True, "constructor"),
        "Cart.operator*": ("method", True, "implicit", "static"),
        "Cart.Add": ("method", True, "async"),
        "Cart.Clear": ("method", True),
        "Cart.Restore": ("method", True),
        "Cart.Dispose#IDisposable": ("method", False, "implicit", "override"),
        "Cart.State": ("enum", False),
        "Cart.State.Open": ("constant", False, "static"),
        "Item": ("struct", True),
        "Item.Item": ("method", True, "constructor"),
        "Item.Code": ("field", True),
        "Listener": ("type", True),
        "IPriced": ("interface", True),
        "IPriced.Price": ("method", True, "abstract"),
        "Gift": ("class", True),
        "Gift.Price": ("method", True),
    }
    cart = graph.symbol("Shop.Cart")
    assert (cart.signature, cart.doc, cart.decorators) == (
        "public sealed class Cart : IDisposable",
        "Holds Item objects & sums them.",
        ("Serializable",),
    )


def test_arguments_and_mentions(graph):
    assert [
        (call.arguments, dict(call.keywords)) for call in graph.calls("Cart.Add") if "Till" in call.file
    ] == [(('"A"',), {"amount": "2"})]
    assert [(each.file, each.line) for each in graph.callers("Cart.Restore").mentions] == [
        ("Shop/Cart.cs", 13)
    ]


@pytest.mark.parametrize(
    ("symbol", "name"), [("Cart.Add", "CartTests+Inner.Adds"), ("Cart.Clear", "CartTests.Clears")]
)
def test_a_command_names_a_test_as_its_runner_does(graph, symbol, name):
    assert list(graph.tests(symbol).commands) == [
        ["dotnet", "test", "./Checks/Checks.csproj", "--filter", f"FullyQualifiedName~Shop.Checks.{name}"]
    ]


def test_review_finds_what_the_compiler_would_refuse(root, graph):
    cart = CART.replace("string code", "Item code").replace("public void Clear", "private void Clear")
    cart = cart.replace("public void Restore() {}", "").replace("Cart(int size)", "Cart(int size, int more)")
    cart = cart.replace("int Price(); }", "int Price(); void Wrap(); }").replace(
        "void Listener", "void Watcher"
    )
    changed = graph.with_edits({"Shop/Cart.cs": cart, "Shop/Till.cs": USE.replace("void Open", "void Start")})
    broken = {(hit.file, hit.line) for hit in changed.review("HEAD").broken if hit.confidence == "exact"}
    assert {each for each in broken if each[0].startswith("Shop")} == {
        ("Shop/Cart.cs", 21),
        *[("Shop/Till.cs", line) for line in (6, 7, 8, 9, 11, 12)],
    }


def test_a_broken_project_file_is_named():
    graph = codegraph.index_sources({"A.csproj": "<Project>", "A.cs": "class A {}"})
    assert [(each.file, "not valid XML" in each.message) for each in graph.diagnostics] == [
        ("A.csproj", True)
    ]


def test_the_plugin_conforms():
    assert conformance_faults(Path(__file__).parent.parent / "cases" / "csharp-projects") == []
