"""Routes whose path, handler or check of a login is settled away from where they are declared."""

from textwrap import dedent

import pytest

import codegraph

FILES = {
    "nest.ts": """
        import { Controller, Get, Module, UseGuards, Version } from "@nestjs/common";
        import { VERSION_NEUTRAL, VersioningType } from "@nestjs/common";
        import { NestFactory } from "@nestjs/core";
        class Guard { canActivate() {} }
        @UseGuards(Guard) @Controller("cats") class Cats {
            @Get() list() {}
            @Version("2") @Get() newer() {}
            @Get("both") @Version(["2", "3"]) both() {}
            @Get("free") @Version(VERSION_NEUTRAL) free() {}
        }
        @Controller({ path: "dogs", version: "4" }) class Dogs { @Version("5") @Get() only() {} }
        @Module({ controllers: [Cats, Dogs] }) class App {}
        async function start() {
            const app = await NestFactory.create(App);
            app.enableVersioning({ type: VersioningType.URI, defaultVersion: "1" });
            app.setGlobalPrefix("api");
        }
    """,
    "resources.py": """
        from flask_restful import Resource
        def signed_in(view): return view
        class Base(Resource):
            decorators = [signed_in]
        class Alert(Base):
            def get(self): ...
            def delete(self): ...
        class Ping(Resource):
            def get(self): ...
            def post(self): ...
        class Forgotten(Resource):
            def get(self): ...
    """,
    "site.py": """
        import flask, flask_restful, settings, plugins
        from resources import Alert, Ping
        def scoped(rule): return "/<org>{}".format(rule) if settings.ORGS else rule
        class Scoped(flask_restful.Api):
            def add_scoped(self, resource, *urls, **options):
                urls = [scoped(url) for url in urls]
                return self.add_resource(resource, *urls, **options)
        api = Scoped(flask.Flask(__name__), prefix="/api")
        def read_only(resource, *urls): api.add_resource(resource, *urls, methods=["GET"])
        api.add_scoped(Alert, "/alerts/<id>", endpoint="alert")
        read_only(Ping, "/ping", "/health")
        read_only(plugins.load(), "/plugin")
    """,
    "server.js": """
        const express = require("express"), passport = require("passport");
        const app = express(), token = passport.authenticate("jwt", { session: false });
        function done() {}
        app.post("/login", passport.authenticate("local"), done);
        app.post("/form", passport.authenticate("local", { successRedirect: "/" }));
        app.get("/open", done);
        app.use("/me", token);
        app.get("/me", done);
    """,
    "strategies.js": """
        const passport = require("passport"), Local = require("passport-local");
        const jwt = require("passport-jwt");
        passport.use(new Local(function verify() { process.env.PASSWORD; }));
        passport.use(new jwt.Strategy({}, () => process.env.TOKEN));
    """,
}
FILES = {path: dedent(text) for path, text in FILES.items()}


@pytest.fixture(scope="module")
def graph():
    graph = codegraph.index_sources(FILES)
    assert list(graph.diagnostics) == []
    return graph


def listed(graph, framework):
    routes = graph.routes(framework=framework)
    return {route.name: [each.name for each in (*route.middleware, route.handler)] for route in routes}


def test_a_method_may_have_versions_of_its_own(graph):
    assert listed(graph, "nestjs") == {
        "GET /api/v1/cats": ["canActivate", "list"],
        "GET /api/v2/cats": ["canActivate", "newer"],
        "GET /api/v2/cats/both": ["canActivate", "both"],
        "GET /api/v3/cats/both": ["canActivate", "both"],
        "GET /api/cats/free": ["canActivate", "free"],
        "GET /api/v5/dogs": ["only"],
    }


def test_a_wrapper_registers_the_resources_of_its_callers(graph):
    routes = graph.routes(framework="flask")
    assert {(route.name, route.line) for route in routes} == {
        *[(f"{verb} /api{org}/alerts/<id>", 11) for verb in ("GET", "DELETE") for org in ("", "/<org>")],
        ("GET /api/ping", 12),
        ("GET /api/health", 12),
        ("{?} /api/{?}", 13),
    }
    assert listed(graph, "flask")["DELETE /api/alerts/<id>"] == ["signed_in", "delete"]
    assert graph.endpoint("GET /api/alerts/7").route.confidence == "exact"


@pytest.mark.parametrize(
    ("request_line", "variables"),
    [
        ("POST /login", ("PASSWORD",)),
        ("POST /form", ("PASSWORD",)),
        ("GET /me", ("TOKEN",)),
        ("GET /open", ()),
    ],
)
def test_passport_runs_the_strategy_that_a_route_names(graph, request_line, variables):
    assert graph.endpoint(request_line).variables == variables


def test_a_route_follows_an_edit_of_its_strategy():
    files = {path: text for path, text in FILES.items() if path.endswith(".js")}
    graph = codegraph.index_sources(files)
    assert [each.name for each in graph.endpoint("POST /login").hooks] == ["verify"]
    files["strategies.js"] = files["strategies.js"].replace("verify", "check")
    graph.refresh()
    assert [each.name for each in graph.endpoint("POST /login").hooks] == ["check"]
