"""The server's guards, tried on a server of the test's own."""

import json
import socket
from http.client import HTTPConnection
from urllib.parse import parse_qsl, urlencode, urlsplit

import psutil
import pytest

import codegraph_explorer

QUESTIONS = ["status", "model", "notes", "flows", "source", "impact", "effects", "rescan", "stop"]
QUESTIONS += ["tables", "locate", "feature", "change", "difference"]
PATHS = ["/", *(f"/api/{name}" for name in QUESTIONS)]


def ask(server, path, method="GET", host=None, **parameters):
    url = urlsplit(server.url)
    query = {name: value for name, value in (dict(parse_qsl(url.query)) | parameters).items() if value}
    connection = HTTPConnection(url.netloc)
    connection.request(method, f"{path}?{urlencode(query)}", headers={} if host is None else {"Host": host})
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_it_listens_on_loopback_only(server):
    listening = [each.laddr for each in psutil.Process().net_connections() if each.status == "LISTEN"]
    assert listening == [("127.0.0.1", urlsplit(server.url).port)]


@pytest.mark.parametrize("token", [None, "wrong", "é"])
def test_every_request_needs_the_token(server, token):
    for path in PATHS:
        for method in ("GET", "POST"):
            status, text = ask(server, path, method, token=token, id="shop/cart.py")
            assert (status, text) == (403, "Open the address that the explorer printed, with its token.")


def test_each_run_has_its_own_port_and_token(graph, server):
    with codegraph_explorer.serve(graph) as other:
        assert ask(other, "/")[0] == 200
        assert ask(other, "/", token=server.url.partition("token=")[2])[0] == 403


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("127.0.0.1", 200),
        ("localhost:9000", 200),
        ("example.test", 403),
        ("localhost.example.test", 403),
        ("127.0.0.1.example.test:80", 403),
        ("", 403),
    ],
)
def test_the_host_header_must_name_loopback(server, host, status):
    assert ask(server, "/api/source", host=host, id="shop/cart.py")[0] == status


def test_only_indexed_source_is_served(root, write, server):
    outside = write({"outside.py": "KEY = 'not-source'\n"}, "elsewhere") / "outside.py"
    (root / "link.py").symlink_to(outside)
    status, text = ask(server, "/api/source", id="shop/cart.py")
    assert (status, json.loads(text)) == (200, (root / "shop/cart.py").read_text().rstrip())
    others = [
        ".env",
        "ignored.py",
        "link.py",
        "../elsewhere/outside.py",
        str(outside),
        "shop/../.env",
        "\0",
        "",
    ]
    near_misses = ["cart.py", "shop", "shop/cart.py::Cart"]
    for id in others + near_misses:
        status, text = ask(server, "/api/source", id=id)
        assert status == 404 and "not-source" not in text, id
    for path in ("/.env", "/shop/cart.py", "/../elsewhere/outside.py", "/api/../.env"):
        assert ask(server, path) == (404, "There is no such page.")


def test_a_file_swapped_for_a_link_that_leaves_the_root_is_not_served(root, write, server):
    (root / "shop/cart.py").unlink()
    (root / "shop/cart.py").symlink_to(write({"a.py": "KEY = 'not-source'\n"}, "elsewhere") / "a.py")
    status, text = ask(server, "/api/source", id="shop/cart.py")
    assert status == 404 and "not-source" not in text


def test_a_busy_port_is_refused_and_its_owner_goes_on(graph, server):
    with pytest.raises(OSError):
        codegraph_explorer.serve(graph, port=urlsplit(server.url).port)
    assert ask(server, "/")[0] == 200


def test_stopping_frees_the_port(server):
    ask(server, "/")
    server.stop()
    server.wait()
    socket.create_server(("127.0.0.1", urlsplit(server.url).port)).close()
