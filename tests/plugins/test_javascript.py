"""Symbols, manifests and hard input for JavaScript and TypeScript. Edges are specified in tests/cases."""

from textwrap import dedent

import pytest

import codegraph

SOURCES = {
    "src/shop.ts": """
        /**
         * Holds goods.
         * Never empty.
         */
        @tracked({ deep: true })
        export abstract class Cart<T> {
          static count = 0;
          #secret = 1;
          constructor(readonly owner: string, private till: number) {}
          /** The sum. */
          get total(): number { return 0; }
          set total(value: number) {}
          add(item: T): void;
          add(item: T, count: number): void;
          add(item: T, count = 1) {
            if (count > 1 && item) for (const each of [item]) each ?? this;
          }
          abstract ship(): void;
          /** Sends the bill. */
          @retry
          async bill() {}
          toString() { return ""; }
        }

        // Line comments document too.
        // eslint-disable-next-line
        export const price = async (cents: number): Promise<number> => {
          const plain = 1;
          function round() {}
          return cents;
        };
        let hidden = 1, later = 2;
        export { later };
        export interface Priced { cents: number; tax(): number }
        export type Id = string;
        export enum Size { Small, Large = 2 }
        export namespace Units { export const gram = 1; const grain = 2; }
        export default function () {}
    """,
    "src/view.jsx": """
        export function Page() { return <div />; }
        export const Field = forwardRef(function Field() { return <input />; });
        export const useCart = () => {};
        export function Parser() {}
        export class Old extends React.Component {}
    """,
    "lib/tally.js": """
        function Tally() { this.total = 0; }
        Tally.prototype.bump = function () {};
        Tally.zero = () => {};
        function unlisted() {}
        exports.slug = () => {};
        exports.Tally = Tally;
    """,
    "src/shop.test.ts": """
        import { price } from "./shop";
        describe("price", () => {
          beforeEach(() => {});
          it("adds tax (twice)", () => { price(1); });
          it.each([1, 2])("takes %d", (n) => {});
        });
    """,
    "package.json": '{"devDependencies": {"vitest": "1"}}',
}


@pytest.fixture(scope="module")
def graph():
    return codegraph.index_sources({path: dedent(text).lstrip() for path, text in SOURCES.items()})


def outline(graph, file):
    symbols = [symbol for symbol in graph.symbols(file=file) if symbol.kind != "module"]
    return {s.id.partition("::")[2]: (s.kind, s.exported, *sorted(s.traits)) for s in symbols}


def test_typescript_symbols(graph):
    assert outline(graph, "src/shop.ts") == {
        "Cart": ("class", True, "abstract"),
        "Cart.count": ("field", True, "static"),
        "Cart.#secret": ("field", False),
        "Cart.constructor": ("method", True, "constructor"),
        "Cart.owner": ("field", True),
        "Cart.till": ("field", False),
        "Cart.total": ("method", True, "property"),
        "Cart.add": ("method", True),
        "Cart.ship": ("method", True, "abstract"),
        "Cart.bill": ("method", True, "async"),
        "Cart.toString": ("method", True, "implicit"),
        "price": ("function", True, "async"),
        "price.round": ("function", False),
        "hidden": ("variable", False),
        "later": ("variable", True),
        "Priced": ("interface", True),
        "Priced.cents": ("field", True),
        "Priced.tax": ("method", True, "abstract"),
        "Id": ("type", True),
        "Size": ("enum", True),
        "Size.Small": ("constant", True, "static"),
        "Size.Large": ("constant", True, "static"),
        "Units": ("namespace", True),
        "Units.gram": ("constant", True),
        "Units.grain": ("constant", False),
        "default": ("function", True),
    }


def test_commonjs_symbols(graph):
    assert outline(graph, "lib/tally.js") == {
        "Tally": ("function", True),
        "Tally.total": ("field", True),
        "Tally.bump": ("method", True),
        "Tally.zero": ("method", True, "static"),
        "unlisted": ("function", False),
        "slug": ("function", True),
    }


def test_react_traits(graph):
    assert outline(graph, "src/view.jsx") == {
        "Page": ("function", True, "component"),
        "Field": ("function", True, "component"),
        "useCart": ("function", True, "hook"),
        "Parser": ("function", True),
        "Old": ("class", True, "component"),
    }


def test_headers(graph):
    cart, bill, price = map(graph.symbol, ["Cart", "Cart.bill", "price"])
    assert (cart.start_line, cart.line, cart.end_line) == (5, 6, 23)
    assert (cart.signature, cart.doc) == ("export abstract class Cart<T>", "Holds goods.\nNever empty.")
    assert cart.decorators == ("tracked({ deep: true })",)
    assert (bill.start_line, bill.doc, bill.decorators) == (20, "Sends the bill.", ("retry",))
    assert price.signature == "export const price = async (cents: number): Promise<number>"
    assert price.doc == "Line comments document too."
    assert (price.language, graph.symbol("slug").language) == ("typescript", "javascript")


def test_overloads_are_one_symbol(graph):
    add = graph.symbol("Cart.add")
    assert (add.start_line, add.line, add.end_line, add.complexity) == (13, 15, 17, 5)


def test_runner_callbacks_are_symbols(graph):
    assert outline(graph, "src/shop.test.ts") == {
        "describe price": ("function", False, "suite", "test"),
        "describe price.beforeEach": ("function", False, "fixture"),
        "describe price.adds tax (twice)": ("function", False, "test"),
        "describe price.takes %d": ("function", False, "parameterized", "test"),
    }
    assert [hit.symbol.name for hit in graph.callers("price")] == ["adds tax (twice)"]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.ts", 'export type * as kinds from "./b";'),
        ("a.ts", "interface Box<in A, out B, in out C> {}"),
        ("a.ts", 'export { b } from "./b.json" with { type: "json" };'),
        ("a.ts", "class A { static accessor b = 1; }"),
        ("a.ts", "for (using a of b) {}"),
        ("a.ts", 'import defer * as b from "b";'),
        ("a.tsx", 'type A = import("b").B<C> | import("b").B[];'),
        ("a.ts", 'f<typeof import("b")>();'),
        ("a.ts", "interface A {\n  <T>(a: T): T\n  // or\n  <T, U>(a: T): U\n}"),
        ("a.ts", "interface A { abstract: boolean }"),
        ("a.ts", "interface A {\n  b?: string | null\n  in_reply_to?: string\n}"),
        ("a.ts", "type A = (any) => void;"),
        ("a.ts", "f<<T>(a: T) => void>();"),
        ("a.js", "class A { accessor b = 1; }"),
        ("a.js", 'import b from "./b.json" assert { type: "json" };'),
        ("a.jsx", "const a = <p>this & that</p>;"),
        ("a.jsx", 'const a = <a href="?a&&b">this && that {b && c} & more</a>;'),
        ("a.js", "type A = {\n  +b: string,\n  ...B,\n  c: (Array<string>, ?C) => void,\n  ...\n};"),
        ("a.js", "type A = string => void;\ndeclare export function f(a: ?() => void): B<>;"),
        ("a.js", "class A<+T> { +b: T; }\nfunction f(a: mixed): boolean %checks { return !!a; }"),
        ("a.js", "opaque type A = {| b: ?string |};\nfunction f(a: A): void {}"),
    ],
)
def test_modern_syntax(path, code, modern):
    graph, folders = modern
    file = f"{folders[path, code]}/{path}"
    assert [found for found in graph.diagnostics if found.file == file] == []
    assert [hit.symbol.name for hit in graph.callees(f"{file}::after")] == ["target"]


@pytest.fixture(scope="module")
def modern():
    samples = test_modern_syntax.pytestmark[0].args[1]
    folders = {sample: f"s{number}" for number, sample in enumerate(samples)}
    tail = "\nexport function after() { target(); }\nfunction target() {}\n"
    return codegraph.index_sources({f"{folders[p, code]}/{p}": code + tail for p, code in samples}), folders


def test_broken_and_long_code():
    graph = codegraph.index_sources(
        {
            "broken.ts": "function before() { after(); }\nconst = = 1;\nfunction after() {}\n",
            "long.ts": "class B { step(): B { return this; } end() {} }\nfunction one() { return 1; }\n"
            f"function sum() {{ return {' + '.join(['one()'] * 2000)}; }}\n"
            f"function chain() {{ new B(){'.step()' * 500}.end(); }}\n",
            "tsconfig.json": "{ broken",
            "empty/tsconfig.json": "// nothing yet",
            "odd/package.json": '{"main": 1, "exports": [null], "bin": {"a": []}, "scripts": "x"}',
        }
    )
    assert sorted(found.file for found in graph.diagnostics) == ["broken.ts", "tsconfig.json"]
    assert [hit.symbol.name for hit in graph.callers("after")] == ["before"]
    assert [hit.symbol.name for hit in graph.callers("B.end")] == ["chain"]
    assert {hit.symbol.name for hit in graph.callers("one")} == {"sum"}
