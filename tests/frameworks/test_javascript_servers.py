"""Which middleware and handler serve a request, by each framework's own matching and by the real one."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import codegraph

HOME = Path(__file__).parent / "express"

RUNS = {
    "express.js": {
        "GET /users/me": "byId",
        "GET /api/open": "auth show",
        "GET /optional": "show",
        "GET /optional/1": "show",
        "GET /accounts/7": "load show",
        "GET /admin/stats": "admin show",
        "GET /book": "auth show",
    },
    "koa.js": {
        "GET /users/open/list": "log show",
        "GET /users/me": "log auth byId",
        "GET /posts/1": "log load auth show",
    },
    "hono.js": {
        "GET /v1/early": "show",
        "GET /v1/users/7": "log byId",
        "GET /v1/users/me": "log show",
        "POST /v1/users/ann": "log auth me",
        "PUT /v1/admin": "log auth show",
        "DELETE /v1/admin/1": "log auth show",
    },
    "fastify.js": {
        "GET /users": "late show",
        "GET /users/me": "late me",
        "GET /shared": "late show",
        "GET /kept/a": "late inner show",
        "GET /v1-beta": "late show",
        "GET /name:verb": "late show",
    },
    "nest.ts": {
        "GET /api/cats/mine": "scoped session canActivate byId",
        "POST /api/cats": "scoped audit canActivate add",
        "GET /health": "check",
    },
}


@pytest.mark.parametrize("server", RUNS)
def test_our_answer(server):
    graph = codegraph.index_sources({server: (HOME / "servers" / server).read_text()})
    routes = {request: graph.endpoint(request).route for request in RUNS[server]}
    ours = {
        key: " ".join(f.name for f in (*route.middleware, route.handler)) for key, route in routes.items()
    }
    assert ours == RUNS[server]
    assert not graph.diagnostics


@pytest.mark.parametrize("server", RUNS)
def test_the_real_framework_agrees(server):
    if not (shutil.which("node") and (HOME / "node_modules/hono").is_dir()):
        pytest.skip("needs Node, and `npm ci --prefix tests/frameworks/express`")
    command = ["node", "request.js", server, *RUNS[server]]
    printed = subprocess.run(command, cwd=HOME, check=True, capture_output=True, text=True).stdout
    assert {request: " ".join(names) for request, names in json.loads(printed).items()} == RUNS[server]
