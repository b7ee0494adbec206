"""Serves the explorer on loopback, to requests that name this host and bear this run's token.

No path of a request reaches the file system: source comes from the graph, by the id of an indexed file.
"""

from __future__ import annotations

import os
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any, Self
from urllib.parse import parse_qsl

from codegraph import CodegraphError, Graph
from codegraph_explorer import documents, pictures
from codegraph_explorer.follower import Follower
from codegraph_explorer.page import encode, page
from codegraph_explorer.registry import register

LOOPBACK = "127.0.0.1"

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

QUESTIONS: dict[str, Callable[[Graph, str], object]] = {
    "source": documents.source,
    "impact": documents.impact,
    "effects": documents.effects,
    "locate": documents.locate,
    "feature": pictures.feature,
    "change": pictures.change,
}


def serve(graph: Graph, port: int = 0, *, registry: Path | None = None) -> Server:
    """Start serving in the background. Port 0 takes a free one; a busy one raises `OSError`.

    While it runs, other processes of this user find it with `running(registry)`.
    """
    return Server(graph, port, registry)


class Server:
    """A running explorer. As a context manager, it stops on exit."""

    def __init__(self, graph: Graph, port: int, registry: Path | None = None) -> None:
        self._listener = _Listener(graph, port)
        self._listener.record = register(registry, self.url) if registry else None
        self._thread = threading.Thread(
            target=self._listener.serve_forever, args=[0.1], name="codegraph-explorer", daemon=True
        )
        self._thread.start()

    @property
    def url(self) -> str:
        """The address to open. Whoever has it, on this machine, can read the indexed source."""
        return f"http://{LOOPBACK}:{self._listener.server_address[1]}/?token={self._listener.token}"

    @property
    def is_running(self) -> bool:
        """False once this process, or another, has stopped it."""
        return self._thread.is_alive()

    def wait(self) -> None:
        """Block until the server is stopped."""
        self._thread.join()

    def stop(self) -> None:
        """Stop serving and free the port. Stopping twice is harmless."""
        self._listener.stop()
        self.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def __repr__(self) -> str:
        return f"<Explorer at {self.url}>"


class _Listener(ThreadingTCPServer):
    daemon_threads = True
    # On Windows this option would share a busy port in place of refusing it.
    allow_reuse_address = os.name != "nt"

    def __init__(self, graph: Graph, port: int) -> None:
        self.graph, self.page, self.token = graph, page(), secrets.token_urlsafe(24)
        super().__init__((LOOPBACK, port), _Request)
        self.follower = Follower(graph)
        self.record: Path | None = None

    def stop(self) -> None:
        if self.record:
            self.record.unlink(missing_ok=True)
            self.record = None
        self.shutdown()
        self.server_close()
        self.follower.stop()


class _Request(BaseHTTPRequestHandler):
    server: _Listener

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        parameters = dict(parse_qsl(query))
        # A page elsewhere can point its own name at loopback, but cannot change the name that it sends.
        if self.headers.get("Host", "").partition(":")[0] not in (LOOPBACK, "localhost"):
            self._refuse(HTTPStatus.FORBIDDEN, f"The explorer answers only as {LOOPBACK} or localhost.")
        elif not secrets.compare_digest(parameters.get("token", "").encode(), self.server.token.encode()):
            self._refuse(HTTPStatus.FORBIDDEN, "Open the address that the explorer printed, with its token.")
        else:
            try:
                self._answer(path, parameters.get("id", ""), parameters.get("base", ""))
            except CodegraphError as error:
                self._refuse(HTTPStatus.NOT_FOUND, str(error))

    do_POST = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing: a request line holds the token, and the host process owns the terminal."""

    def _answer(self, path: str, id: str, base: str) -> None:
        graph, follower = self.server.graph, self.server.follower
        match self.command, path.split("/")[1:]:
            case "GET", [""]:
                self._send(self.server.page, "text/html")
            case "GET", ["api", "status"]:
                self._send(encode(follower.status()))
            case "POST", ["api", "rescan"]:
                self._send(encode(follower.rescan()))
            case "POST", ["api", "stop"]:
                self.server.stop()
                self._send(encode(None))
            case "GET", ["api", name] if name in QUESTIONS:
                self._send(encode(QUESTIONS[name](graph, id)))
            case "GET", ["api", "difference"]:
                self._send(encode(pictures.difference(graph, id, base)))
            case "GET", ["api", name] if name in follower.documents:
                self._send(follower.documents[name])
            case _:
                self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        self._send(message.encode(errors="replace"), "text/plain", status)

    def _send(self, body: bytes, form: str = "application/json", status: int = HTTPStatus.OK) -> None:
        headers = {**HEADERS, "Content-Type": f"{form}; charset=utf-8", "Content-Length": str(len(body))}
        # A tab may close before its answer is ready.
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
