"""The services that `.proto` files declare. Generated code stands in for a file that is missing."""

import re
from itertools import pairwise
from typing import NamedTuple

from codegraph.plugin import Reader

_GENERATED = "{*_grpc.pb.go,*.connect.go,*_pb2_grpc.py,*_pb.ts,*_pb.d.ts,*_connect.ts}"
_GENERATED_PATH = re.compile(r"""["']/([\w.]+)/(\w+)["']|@generated from rpc ([\w.]+)\.(\w+)""")
_TOKEN = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\w.]+|\S""", re.DOTALL)
_VERBS = ("get", "put", "post", "delete", "patch")


class Procedure(NamedTuple):
    """A method of a service, with the HTTP methods and paths of its `google.api.http` option."""

    service: str
    name: str
    streams: bool = False
    bindings: tuple[tuple[str, str], ...] = ()

    @property
    def path(self) -> str:
        """The path under which gRPC and Connect serve it."""
        return f"/{self.service}/{self.name}"

    @property
    def spellings(self) -> tuple[str, ...]:
        """The names that generators give its method: `GetUser`, `getUser` and `get_user`."""
        camel = re.sub(r"_(\w)", lambda match: match[1].upper(), self.name)
        snake = re.sub(r"(?<=[a-z\d])(?=[A-Z])", "_", self.name).lower()
        return tuple(
            dict.fromkeys((self.name, camel[0].upper() + camel[1:], camel[0].lower() + camel[1:], snake))
        )


def services(read: Reader) -> dict[str, list[Procedure]]:
    """The procedures of each service, by its last name."""
    found: dict[str, Procedure] = {}
    for files in (read("*.proto", parse_proto), read(_GENERATED, _parse_generated)):
        declared = {each.service for each in found.values()}
        for procedure in [each for procedures in files.values() for each in procedures]:
            if procedure.service not in declared:
                found.setdefault(procedure.path, procedure)
    by_name: dict[str, list[Procedure]] = {}
    for procedure in found.values():
        by_name.setdefault(procedure.service.rpartition(".")[2], []).append(procedure)
    return by_name


def nearest(procedures: list[Procedure], hint: str) -> list[Procedure]:
    """Of services that share a name, as versions do, the one whose package the path or name `hint` spells."""
    words = set(re.findall(r"v\d+(?:alpha|beta)?\d*|[a-z]+", hint.lower()))
    scores = {
        each.service: len(words.intersection(each.service.lower().split(".")[:-1])) for each in procedures
    }
    return [each for each in procedures if scores[each.service] == max(scores.values())]


def parse_proto(text: str) -> list[Procedure]:
    """The procedures that a `.proto` file declares."""
    tokens = [token for token in _TOKEN.findall(text) if not token.startswith(("//", "/*"))]
    package = service = ""
    starts: list[tuple[int, str]] = []
    depth = 0
    for position, (token, following) in enumerate(pairwise(tokens)):
        depth += (token == "{") - (token == "}")
        if depth == 0 and token in ("package", "service", "message", "enum", "extend"):
            package = f"{following}." if token == "package" else package
            service = following if token == "service" else ""
        elif depth == 1 and service and token == "rpc":
            starts.append((position + 1, service))
    return [_procedure(package + service, tokens, start) for start, service in starts]


def _procedure(service: str, tokens: list[str], start: int) -> Procedure:
    """The `rpc` whose name is at `start`. It ends at a `;` or with its block of options."""
    streams, depth, option, custom = False, 0, "", ""
    bindings = []
    for position in range(start + 1, len(tokens)):
        token = tokens[position]
        depth += (token == "{") - (token == "}")
        if depth == 0 and token in (";", "}"):
            break
        streams |= depth == 0 and token == "stream"
        if tokens[position - 2 : position] == ["option", "("]:
            option = token.lstrip(".")
        elif option == "google.api.http" and token[0] in "\"'":
            key, value = tokens[position - 2].lstrip("."), token[1:-1]
            custom = value if key == "kind" else custom
            if key in (*_VERBS, "path"):
                bindings.append(((custom if key == "path" else key).upper(), value))
    return Procedure(service, tokens[start], streams, tuple(bindings))


def _parse_generated(text: str) -> list[Procedure]:
    return [Procedure(found[1] or found[3], found[2] or found[4]) for found in _GENERATED_PATH.finditer(text)]
