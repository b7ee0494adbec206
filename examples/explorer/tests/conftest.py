import os
import shutil
import subprocess
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

import codegraph
import codegraph_explorer

SHOP = {
    "shop/__init__.py": "",
    "shop/cart.py": '''\
class Cart:
    def __init__(self):
        self.prices = []

    def total(self) -> int:
        """The sum of the prices."""
        return sum(self.prices)
''',
    "shop/checkout.py": """\
from payments.gateways import Gateway
from shop.cart import Cart


async def checkout(gateway: Gateway):
    cart = Cart()
    gateway.charge(cart.total())


async def retry(gateway: Gateway):
    await checkout(gateway)
""",
    "payments/__init__.py": "",
    "payments/gateways.py": """\
class Gateway:
    def charge(self, amount): ...


class Card(Gateway):
    def charge(self, amount): ...
""",
    "tests/test_cart.py": """\
from shop.cart import Cart


def test_empty():
    assert Cart().total() == 0
""",
    ".env": "KEY=not-source\n",
    ".gitignore": "ignored.py\n",
    "ignored.py": "KEY = 'not-source'\n",
}

BLOG = {
    "api.py": '''\
import sqlite3

from fastapi import Depends, FastAPI

app = FastAPI()


def signed_in():
    sqlite3.connect("db").execute("SELECT id FROM users")


def store(text):
    """Keep an article in the database."""
    sqlite3.connect("db").execute("INSERT INTO feeds VALUES (?)", [text])


@app.get("/v1/feeds/{id}/icon")
def feeds(id): ...


@app.post("/v1/feeds", dependencies=[Depends(signed_in)])
def create(text):
    store(text)


@app.get("/v1/feeds")
def index():
    sqlite3.connect("db").execute("SELECT * FROM feeds")


@app.get("/<img src=x>")
def odd(): ...
''',
    "web/client.js": 'export const send = () => fetch("/v1/feeds", { method: "POST" });\n',
    "web/pages.jsx": """\
import { send } from "./client.js";
export function Editor() { send(); return <p />; }
""",
    "test_api.py": "from api import create\n\n\ndef test_create():\n    create('a')\n",
    ".gitignore": "ignored.py\n",
}

QUIET = (
    "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
)

FIREFOX_PREFERENCES = {"ui.prefersReducedMotion": 1}

PATIENCE_MS = 60_000


def pytest_addoption(parser):
    parser.addoption("--browser", choices=("chromium", "firefox"), default="chromium")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keep caches and notes out of the user's own folders."""
    monkeypatch.setenv("CODEGRAPH_HOME", str(tmp_path / "home"))


@pytest.fixture
def write(tmp_path):
    def write(files, folder="store"):
        root = tmp_path / folder
        root.mkdir(exist_ok=True)
        for path, text in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(text if isinstance(text, bytes) else text.encode())
        return root

    return write


@pytest.fixture
def root(write):
    return write(SHOP)


@pytest.fixture
def graph(root):
    return codegraph.index(root)


@pytest.fixture
def blog(write):
    """An application, committed on the branch `main`."""
    root = write(BLOG, "blog")
    for command in ("init -qb main", "add .", "-c user.name=a -c user.email=a@example.test commit -qm a"):
        subprocess.run(["git", *command.split()], cwd=root, check=True)
    return codegraph.index(root)


@pytest.fixture
def server(graph):
    with codegraph_explorer.serve(graph) as server:
        yield server


@pytest.fixture(scope="module")
def browser(pytestconfig):
    name = pytestconfig.getoption("browser")
    program = shutil.which(os.environ.get(name.upper(), name))
    assert program, f"Put {name} on PATH, or name it in {name.upper()}."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        if name == "firefox":
            # This channel drives an ordinary Firefox, over WebDriver BiDi.
            started = playwright.firefox.launch(
                executable_path=program, channel="moz-firefox", firefox_user_prefs=FIREFOX_PREFERENCES
            )
        else:
            started = playwright.chromium.launch(executable_path=program, args=QUIET.split())
        yield started
        started.close()


@pytest.fixture
def errors():
    """What the page wrote to the console or threw. A test that expects some removes them."""
    return []


@pytest.fixture
def visit(browser, errors):
    """Opens an address. The test fails if the page logs anything, or asks for anything from elsewhere."""
    # Firefox has no command to emulate media, so its preferences ask for less motion.
    media = {"reduced_motion": "reduce"} if browser.browser_type.name == "chromium" else {}
    page = browser.new_page(viewport={"width": 1440, "height": 900}, **media)
    page.set_default_timeout(PATIENCE_MS)
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error.stack))
    homes, requests = [], []
    page.on("request", lambda request: requests.append(request.url))

    def visit(url, view=""):
        homes.append(url.partition("?")[0])
        page.goto(f"{url}#{view}")
        page.wait_for_selector("canvas[aria-busy=false], .board:not([aria-busy=true])")
        return page

    yield visit
    page.close()
    assert errors == []
    assert [url for url in requests if not url.startswith(tuple(homes))] == []


@pytest.fixture(params=["served", "saved"])
def explore(request, visit, tmp_path):
    """Opens a graph in each of the two ways."""

    def explore(graph, view="", **saving):
        if request.param == "saved":
            codegraph_explorer.save(graph, tmp_path / "graph.html", **saving)
            return visit((tmp_path / "graph.html").as_uri(), view)
        server = cleanup.enter_context(codegraph_explorer.serve(graph))
        # The page closes first, or it would complain of the server's end.
        return cleanup.enter_context(closing(visit(server.url, view)))

    with ExitStack() as cleanup:
        yield explore
