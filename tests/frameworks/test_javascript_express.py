"""Express, with one application whose routes are also read from the real framework."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import codegraph

HOME = Path(__file__).parent / "express"

SHOP = {
    "GET / home": ["log"],
    "GET /health <GET /health>": ["log"],
    "GET /healthz <GET /health>": ["log"],
    "GET /api/v1/users list": ["log", "json", "auth", "wrap"],
    "POST /api/v1/users create": ["log", "json", "auth", "audit", "<middleware>"],
    "GET /api/v1/users/:id show": ["log", "json", "auth"],
    "DELETE /api/v1/users/:id <DELETE /:id>": ["log", "json", "auth", "audit", "wrap"],
    "GET /api/v1/users/:id/orders orders": ["log", "json", "auth", "audit"],
    "PUT /api/v1/users/:id/orders/:order orders": ["log", "json", "auth", "audit"],
    "GET /admin/stats stats": ["log", "json", "auth"],
    "GET /staff/stats stats": ["log", "json", "auth"],
    "POST /admin/reset <POST /reset>": ["log", "json", "auth", "audit"],
    "POST /staff/reset <POST /reset>": ["log", "json", "auth", "audit"],
    "GET /cart cart": ["log", "json"],
    "GET /help/:topic help": ["log", "json"],
    "POST /hooks/mail <POST {?}/mail>": ["log", "json"],
    "PATCH /hooks/mail <PATCH {?}/mail>": ["log", "json"],
}


@pytest.fixture(scope="module")
def shop():
    return codegraph.index(HOME / "shop", cache=False)


def test_commonjs_application(table, shop):
    assert table(shop) == SHOP
    assert {route.confidence for route in shop.routes()} == {"exact"}


def test_routes_are_those_that_express_serves(shop):
    if not (shutil.which("node") and (HOME / "node_modules/express").is_dir()):
        pytest.skip("needs Node, and `npm ci --prefix tests/frameworks/express`")
    printed = subprocess.run(
        ["node", "table.js"], cwd=HOME, check=True, capture_output=True, text=True
    ).stdout
    assert sorted(route.name for route in shop.routes()) == sorted(json.loads(printed))


def test_typescript_application(build, table):
    graph = build(
        main_ts="""
            import express, { type Express } from "express";
            import { Books, shelves } from "./books";
            let app: Express;
            export function start(base: string) {
              app = express();
              app.use("/books", new Books().router);
              app.use(process.env.BASE, shelves());
              app.use(base + "/v2", shelves());
            }
            """,
        books_ts="""
            import { Router, type Request, type Response } from "express";
            enum Paths { One = "/:isbn" }
            export class Books {
              readonly router: Router;
              constructor() {
                this.router = Router();
                this.router.get("/", this.list.bind(this));
                this.router.all(Paths.One, this.show);
              }
              list(request: Request, response: Response) {}
              show = async (request: Request) => {};
            }
            export function shelves(): Router {
              const router: Router = Router();
              return router.get("/shelves" as string, function shelf() {});
            }
            export const spare = new Router().get("/spare", () => {});
            """,
    )
    assert set(table(graph)) == {
        "GET /books list",
        "ANY /books/:isbn show",
        "GET /{?}/shelves shelf",
        "GET /{?}/v2/shelves shelf",
        "GET /spare <GET /spare>",
    }
    assert [route.path for route in graph.routes() if route.confidence == "possible"] == ["/spare"]


def test_decoys_give_no_route(build, table):
    graph = build(
        main_js="""
            import real from "express";
            import express from "./own.js";
            import redis from "redis";
            const app = real();
            app.get("port");
            app.get("cache").get("/key", "fallback");
            express().get("/own", () => {});
            redis.createClient().get("/key", () => {});
            new Map().get("/map", () => {});
            function load(app) { app.get("/passed", () => {}); }
            load(express());
            """,
        own_js="export default function express() { return { get(path, handler) {} }; }",
    )
    assert table(graph) == {}


def test_a_site_belongs_to_the_innermost_handler_around_it(build):
    graph = build(
        main_js="""
        const app = require("express")()
        function before() {}
        function inner() {}
        function after() {}
        function last() {}
        app.get("/outer", () => {
          before()
          app.get("/inner", () => { inner(); gone() })
          after()
        })
        last()
        """
    )
    callers = {edge.target: edge.source for edge in graph.edges(kind=["calls", "references"])}
    outer, inner = "main.js::<GET /outer>", "main.js::<GET /inner>"
    assert [callers[f"main.js::{name}"] for name in ("before", "inner", "after", "last")] == [
        outer,
        inner,
        outer,
        "main.js",
    ]
    assert (callers[outer], callers[inner]) == ("main.js", outer)
    assert [site.source for site in graph.unresolved("gone")] == [inner]
