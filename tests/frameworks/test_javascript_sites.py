"""What runs for a URL in the frameworks that route by folders, by our answer and by the real server.

`.ci/sites` installs the frameworks and runs the second test, which serves each site on loopback.
"""

import contextlib
import json
import os
import re
import socket
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest

import codegraph


def function(name, result="null", parameters=""):
    return f"function {name}({parameters}) {{ console.log('ran {name}'); return {result}; }}\n"


def page(name):
    return f"<script>console.log('ran {name}')</script><p>page</p>"


def handler(name):
    return f"export default defineEventHandler({function(name, 'undefined' if name == 'log' else '1')})"


RESPONSE = "new Response()"
NEXT = {
    "package.json": json.dumps({"dependencies": {"next": "*"}}),
    "proxy.js": f"export {function('proxy', 'undefined')}"
    "export const config = { matcher: ['/((?!api|_next).*)', '/api/admin/:path*'] };",
    "app/layout.js": "export const dynamic = 'force-dynamic';"
    f"export default {function('Root', '<html><body>{children}</body></html>', '{children}')}",
    "app/(shop)/layout.js": f"export default {function('Shop', 'children', '{children}')}",
    "app/(shop)/items/[id]/page.js": f"export default {function('Item')}",
    "app/(shop)/items/new/page.js": f"export default {function('New')}",
    "app/docs/[[...path]]/page.js": f"export default {function('Docs')}",
    "app/_drafts/page.js": f"export default {function('Draft')}",
    "app/api/admin/route.js": f"export {function('DELETE', RESPONSE)}",
    "app/api/files/[...path]/route.js": f"export {function('PUT', RESPONSE)}",
    "pages/api/ping/index.js": f"export default {function('ping', 'void res.end()', 'req, res')}",
    "pages/old.js": f"export default {function('Old')}export {function('getServerSideProps', '{props: {}}')}",
}
SVELTEKIT = {
    "package.json": json.dumps({"type": "module", "devDependencies": {"@sveltejs/kit": "*"}}),
    "svelte.config.js": "export default {};",
    "vite.config.js": "import {sveltekit} from '@sveltejs/kit/vite';export default {plugins: [sveltekit()]};",
    "src/app.html": "<html><head>%sveltekit.head%</head><body><div>%sveltekit.body%</div></body></html>",
    "src/hooks.server.js": f"export {function('handle', 'resolve(event)', '{event, resolve}')}",
    "src/routes/(app)/+layout.server.js": f"{function('session', '{}')} export const load = session;",
    "src/routes/(app)/notes/[id]/+page.svelte": page("Page"),
    "src/routes/(app)/notes/[id]/+page.server.js": f"export {function('load', '{}')}",
    "src/routes/(app)/notes/all/+server.js": f"export {function('GET', RESPONSE)}",
    "src/routes/[[lang]]/about/+page.svelte": page("Page"),
    "src/routes/files/[...path]/+server.js": f"export {function('PUT', RESPONSE)}",
}
NUXT = {
    "package.json": json.dumps({"type": "module", "dependencies": {"nuxt": "*"}}),
    "nuxt.config.js": "export default { telemetry: false };",
    "app/middleware/auth.js": f"export default {function('auth', 'undefined')}",
    "app/pages/users/[id].vue": "<script setup>definePageMeta({ middleware: 'auth' }); console.log('ran Id')"
    "</script><template><p /></template>",
    "server/middleware/log.js": handler("log"),
    "server/api/users/[id].get.js": handler("show"),
    "server/api/users/me.get.js": handler("me"),
    "server/api/users/index.post.js": handler("add"),
    "server/routes/files/[...path].js": handler("file"),
}

# The files, the commands that build and serve them, and what runs for each request.
SITES = {
    "next": (
        NEXT,
        "next build",
        "next start --hostname 127.0.0.1 --port {port}",
        {
            "GET /items/7": "proxy Root Shop Item",
            "GET /items/new": "proxy Root Shop New",
            "GET /docs": "proxy Root Docs",
            "GET /docs/a/b": "proxy Root Docs",
            "DELETE /api/admin": "proxy DELETE",
            "PUT /api/files/a/b": "PUT",
            "POST /api/ping": "ping",
            "GET /old": "proxy getServerSideProps Old",
        },
    ),
    "sveltekit": (
        SVELTEKIT,
        "vite build",
        "vite preview --host 127.0.0.1 --port {port}",
        {
            "GET /notes/7": "handle session load Page",
            "GET /notes/all": "handle GET",
            "GET /about": "handle Page",
            "GET /de/about": "handle Page",
            "PUT /files": "handle PUT",
            "PUT /files/a/b": "handle PUT",
        },
    ),
    "nuxt": (
        NUXT,
        "nuxt build",
        "node .output/server/index.mjs",
        {
            "GET /users/7": "log auth Id",
            "GET /api/users/7": "log show",
            "GET /api/users/me": "log me",
            "POST /api/users": "log add",
            "PUT /files/a/b": "log file",
        },
    ),
}


@pytest.mark.parametrize("name", SITES)
def test_our_answer(name):
    files, _, _, runs = SITES[name]
    graph = codegraph.index_sources(files)
    routes = {request: graph.endpoint(request).route for request in runs}
    assert {key: " ".join(f.name for f in (*r.middleware, r.handler)) for key, r in routes.items()} == runs


@pytest.mark.skipif("SITES" not in os.environ, reason="run .ci/sites")
@pytest.mark.parametrize("name", SITES)
def test_the_real_framework_agrees(name):
    files, build, serve, runs = SITES[name]
    root = Path(os.environ["SITES"], name)
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    subprocess.run(build.split(), cwd=root, check=True)
    with serving(serve, root) as send:
        # Layouts, pages and their loaders run side by side, so the order is not compared.
        assert {request: set(send(request)) for request in runs} == {r: set(runs[r].split()) for r in runs}


@contextlib.contextmanager
def serving(command, root):
    """Gives a function that sends a request, and returns the names that the server logs for it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environment, log = os.environ | {"HOST": "127.0.0.1", "PORT": str(port)}, root / "server.log"
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def send(request):
        (method, path), before = request.split(), len(log.read_text())
        opener.open(urllib.request.Request(f"http://127.0.0.1:{port}{path}", method=method)).read()
        return re.findall(r"ran (\w+)", log.read_text()[before:])

    with log.open("w") as output:
        server = subprocess.Popen(command.format(port=port).split(), cwd=root, env=environment, stdout=output)
    try:
        while server.poll() is None and not is_listening(port):
            time.sleep(0.2)
        yield send
    finally:
        server.terminate()
        server.wait()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
