"""A folder with a file for each running explorer, through which another process reports or stops it."""

from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

PATIENCE_SECONDS = 30
"""A server that is in the middle of a scan answers late."""


class Registered:
    """An explorer, perhaps of another process."""

    def __init__(self, url: str) -> None:
        self.url = url

    def stop(self) -> None:
        """Stop it. Its process may end before it answers."""
        with suppress(ConnectionError, HTTPException):
            self.ask("POST", "stop")

    def ask(self, method: str, name: str) -> int:
        """The status of its answer."""
        url = urlsplit(self.url)
        with closing(HTTPConnection("127.0.0.1", url.port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request(method, f"/api/{name}?{url.query}")
            return connection.getresponse().status


def register(registry: Path, url: str) -> Path:
    """Write an explorer's file. It holds the token, so only its owner may read it."""
    registry.mkdir(parents=True, exist_ok=True)
    record = registry / str(urlsplit(url).port)
    record.touch(0o600)
    record.write_text(url, "ascii")
    return record


def running(registry: Path) -> list[Registered]:
    """The explorers that answer. The file of one that was killed is removed."""
    found = []
    for record in sorted(registry.glob("[0-9]*")):
        with suppress(ConnectionError, HTTPException, FileNotFoundError):
            server = Registered(record.read_text("ascii"))
            if server.url and server.ask("GET", "status") == HTTPStatus.OK:
                found.append(server)
                continue
        record.unlink(missing_ok=True)
    return found
