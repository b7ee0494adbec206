from html.parser import HTMLParser

import pytest

import codegraph

SHOP = {
    "pyproject.toml": """
[project]
name = "shop"
scripts = { shop = "shop.cli:main" }
[tool.codegraph.unused]
roots = ["kept"]
""",
    "shop/__init__.py": "",
    "shop/cli.py": """from shop.orders import checkout
from shop.pay.methods import Card


def main():
    checkout(Card(), None)


def kept(): ...


def _dead(): ...
""",
    "shop/orders.py": '''import json

import shop.cli
from shop.pay.methods import Method


def checkout(method: Method, log):
    """Charge twice."""
    method.charge()
    method.charge()
    log.charge()
    return json.dumps("paid")
''',
    "shop/pay/__init__.py": "",
    "shop/pay/methods.py": """class Method:
    def charge(self): ...


class Card(Method):
    def __init__(self): ...

    def charge(self):
        self.charge()


class Voucher(Method):
    @staticmethod
    def charge(): ...
""",
    "tests/test_orders.py": """from shop.orders import checkout


def test_checkout():
    checkout(None, None)
""",
    "svc/go.mod": "module example.com/svc\n",
    "svc/ping.go": "package svc\n\nfunc Ping() {}\n",
    "svc/ping_test.go": 'package svc\n\nimport "testing"\n\nfunc TestPing(t *testing.T) { Ping() }\n',
    "broken.py": "def (:\n",
}


@pytest.fixture(scope="session")
def shop():
    return codegraph.index_sources(SHOP)


class Page(HTMLParser):
    """The elements of some HTML, and the text directly inside each kind."""

    def __init__(self, html):
        super().__init__()
        self.html, self.elements, self.pieces, self._open = html, [], [], []
        self.feed(html)
        assert not self._open

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))
        self._open.append(tag)

    def handle_endtag(self, tag):
        assert self._open.pop() == tag

    def handle_data(self, data):
        self.pieces.append((tuple(self._open), data))

    def texts(self, inside="div"):
        return [text for around, text in self.pieces if inside in around and "style" not in around]

    def all(self, tag):
        return [attributes for name, attributes in self.elements if name == tag]


@pytest.fixture(scope="session")
def page():
    return lambda answer: Page(answer._repr_html_())
