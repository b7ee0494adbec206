"""A small framework, `web`, so that these tests show what the core does and no more."""

import textwrap

import pytest

import codegraph
from codegraph.plugin import Framework, Sink
from codegraph.plugin.findings import Effect, Entry, Middleware, Mount, Route, Router


def app(use):
    yield Router(use.result.datum(), root=True)


def group(use):
    yield Router(use.result.datum(), use.argument(0).template)


def route(use):
    path, *before, handler = use.arguments
    middleware = tuple(each.datum() for each in before)
    yield Route(use.receiver.datum(), ((use.method,),), path.template, handler.datum(), middleware)


def mount(use):
    yield Mount(use.receiver.datum(), use.argument(1).datum(), use.argument(0).template)


def plug(use):
    yield Mount(use.receiver.datum(), use.argument(1).parameters[0].datum(), use.argument(0).template)


def before(use):
    yield Middleware(use.receiver.datum(), (use.argument(0).datum(),), use.argument(1).template)


METHODS = {"get": route, "post": route, "mount": mount, "plug": plug, "before": before}
WEB = Framework(
    "web",
    "python",
    rules={
        "web.App": app,
        "web.Group": group,
        **{f"web.{owner}.{name}": rule for owner in ("App", "Group") for name, rule in METHODS.items()},
        "web.every": lambda use: [Entry("job", use.argument(1).datum(), use.argument(0).template)],
        "web.setting": lambda use: [Effect("env", use.argument(0).template)],
        "web.fetch": lambda use: [Effect("request", use.argument(1).template, use.argument(0).template)],
        "web.fail": lambda use: [Effect("error", use.argument(0).template)],
        "web.Db.run": lambda use: [Effect("sql", use.argument(0).template)],
    },
    tentative=frozenset({"web.Db.run", *(f"web.App.{name}" for name in METHODS)}),
    sources={"web.request": "request", "web.setting": "environment"},
    sinks={"web.Db.run": [Sink("sql")], "web.shell": [Sink("shell")], "web.read": [Sink("path", 0, "name")]},
    sanitisers=frozenset({"web.quote", "builtins.int"}),
)


@pytest.fixture(scope="session")
def web():
    return WEB


@pytest.fixture(scope="session")
def build():
    def build(**sources):
        files = {f"{name}.py": textwrap.dedent(text).lstrip("\n") for name, text in sources.items()}
        return codegraph.index_sources(files, plugins=[WEB])

    return build
