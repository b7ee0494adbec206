"""Tests that reach code by inheritance, through hooks or by a request; and what may be missed."""

import pytest

import codegraph

SOURCES = {
    "settings.py": 'ROOT_URLCONF = "urls"\nMIDDLEWARE = ["views.timing"]\n',
    "urls.py": """from django.urls import path
import views
app_name = "shop"
urlpatterns = [path("order/", views.Order.as_view(), name="order"), path("about/", views.about, name="about")]
""",
    "views.py": """from django.urls import reverse
from django.views.generic import FormView
def timing(get_response): ...
def about(request): return reverse("shop:order")
def bill(): ...
class Billing:
    def form_valid(self, form): bill()
class Order(Billing, FormView): ...
""",
    "stores.py": """class Disk:
    def flush(self): _sync()
class Memory: ...
def _sync(): ...
def anything(store): store().flush()
def open_disk(): ...
def check(): ...
""",
    "test_shop.py": """from django.test import TestCase
from django.urls import reverse
import stores
class Pages(TestCase):
    def test_order(self): self.client.post(reverse("shop:order"))
    def test_about(self): self.client.get(reverse("shop:about"))
    def test_any(self): self.client.get(self.next_page())
class Contract:
    def test_shared(self): stores.check()
class TestDisk(Contract):
    def setup_method(self): stores.open_disk()
class TestMemory(Contract): ...
def test_unknown(plugin): stores.anything(plugin.kind)
""",
}


@pytest.fixture(scope="module")
def shop():
    return codegraph.index_sources(SOURCES)


def found(graph, ref):
    return {hit.symbol.name for hit in graph.tests(ref)}


def test_a_request_runs_the_hooks_and_middleware_of_its_route(shop):
    assert found(shop, "bill") == {"test_order", "test_any"}
    assert found(shop, "timing") == {"test_order", "test_about", "test_any"}
    assert "bill" in {hit.symbol.name for hit in shop.reach("test_order")}
    assert "bill" not in {hit.symbol.name for hit in shop.untested()}


def test_an_inherited_test_runs_in_the_classes_that_reach_the_code(shop):
    def selected(ref):
        return {
            word.split("::")[1] for command in shop.tests(ref).commands for word in command if "::" in word
        }

    assert found(shop, "open_disk") == {"test_shared"}
    assert selected("open_disk") == {"TestDisk"}
    assert selected("check") == {"TestDisk", "TestMemory"}


def test_a_lower_bound_has_its_cause(shop):
    assert not shop.tests("open_disk").lower_bound
    (doubt,) = shop.tests("_sync").doubts
    assert "flush at stores.py:5 is unresolved" in doubt
    assert doubt in repr(shop.tests("_sync"))
    assert "calls views.py::about" in shop.tests("views.py::about").doubts[0]


def test_a_method_runs_only_for_tests_that_may_hold_its_object():
    graph = codegraph.index_sources(
        {
            "shapes.py": """class Shape:
    def area(self): ...
class Square(Shape):
    def area(self): ...
    def draw(self): ...
class Circle(Shape):
    def area(self): ...
class Star(Shape):
    def area(self): ...
def total(shape: Shape): return shape.area()
def show(canvas): canvas.top().draw()
DEFAULT = "shapes.Star"
class Ring(Shape):
    def area(self): ...
@container.provides
def ring(): return Ring()
""",
            "test_shapes.py": """from shapes import *
def test_square(): total(Square())
def test_circle(): total(Circle())
def test_drawn(canvas):
    canvas.add(Square())
    show(canvas)
def test_blank(canvas): show(canvas)
""",
        }
    )
    assert found(graph, "Square.area") == {"test_square"}
    assert found(graph, "Star.area") == found(graph, "Ring.area") == {"test_square", "test_circle"}
    (hit,) = drawing = graph.tests("Square.draw")
    assert (hit.symbol.name, hit.chain[-1].reason) == ("test_drawn", "unknown_receiver")
    assert drawing.lower_bound and not graph.callers("Square.draw")
    explained = graph.explain("Square.area")
    assert explained.impact.tests == explained.totals["tests"] == 1


def test_unused_leads_with_the_largest_group_and_leaves_out_what_tools_own():
    graph = codegraph.index_sources(
        {
            "a.py": "def _small(): ...\ndef _big():\n    _part()\n    _part()\ndef _part(): ...",
            "b.py": "def _spelled(): ...",
            "page.html": "{{ _spelled }}",
            "api_pb2.py": "def _serialise(): ...",
            "app/migrations/0001_initial.py": "def _forwards(): ...",
        }
    )
    rows = [(row.symbol.name, row.grade, row.group_lines) for row in graph.unused()]
    assert rows == [
        ("_big", "likely", 4),
        ("_part", "likely", 4),
        ("_small", "likely", 1),
        ("_spelled", "possible", 1),
    ]


def test_what_may_be_live_is_never_likely():
    graph = codegraph.index_sources(
        {
            "app/__init__.py": "",
            "app/settings.py": "PORT = 1\nHOST = 2",
            "app/hooks.py": "def before(): ...",
            "app/tools.py": "def used(): ...\ndef dead(): ...\nLIMIT = 3\nHANDLE = used()\nA, B = 1, 2",
            "app/main.py": """import rq
from app import hooks, settings, tools
Base = rq.Worker if tools.A else rq.Simple
class Worker(Base):
    def monitor(self): ...
rq.start(Worker(), hooks, "app.settings", settings.HOST)
class Printer:
    def __call__(self): ...
    def _print(self): ...
exec(rq.code, {"printer": Printer()})
tools.used()
""",
            "cart.js": "export class Cart {}",
            "cart.d.ts": "export class Cart {}",
            "shop.js": "import { Cart } from './cart.js'; new Cart()",
            "table.js": "export function row() {}",
            "all.js": "import * as table from './table.js'; Object.values(table)",
            "pen.js": "class Pen { run(op) { this[op]() } fill() {} }\nnew Pen().run(input)",
            "Pane.vue": "<script>export default { methods: { scroll() {} } }</script>",
            "Page.vue": """<template><Pane ref="pane"/></template><script>import Pane from './Pane.vue'
export default { components: { Pane }, mounted() { this.$refs.pane.scroll() } }</script>""",
            "start.js": "import Page from './Page.vue'; mount(Page)",
            "Menu.svelte": "<Popup>{#snippet trigger()}{/snippet}</Popup>{#snippet spare()}{/snippet}",
            "menu.js": "import Menu from './Menu.svelte'; mount(Menu)",
            "with-memory.js": "function withMemory() {}\nmodule.exports = withMemory",
            "app.json": '{"plugins": ["./with-memory"]}',
            "out/built.js": "function helper() {}\n//# sourceMappingURL=built.js.map\n",
            "src/entry.ts": "export { shipped } from './shipped'",
            "src/inner.ts": "import './entry'; start()",
            "src/shipped.ts": "export function shipped() {}",
            "tsup.config.js": "export default { entry: 'src/entry.ts' }",
            "Conf.java": """public class Conf { int size; void setSize(int s) {} void reset() {}
public static void main(String[] a) { new Conf(); } }""",
            "go.mod": "module m",
            "main.go": """package main
import "example.com/mark"
type bold struct{}
func (*bold) Extend() {}
func main() { var all []mark.Extender; all = append(all, &bold{}); mark.New(all...) }
""",
        }
    )
    likely = {row.symbol.name for row in graph.unused(library=False) if row.grade == "likely"}
    assert likely == {"dead", "LIMIT", "reset", "spare"}
