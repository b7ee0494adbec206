"""Calls of a client's methods, in any language.

Generated code is often absent, so a client is known by the names that generators derive from its service:
`Greeter` gives `GreeterClient`, `GreeterStub` and so on.
"""

import re
from collections.abc import Iterator

from codegraph.plugin import Expression, Use
from codegraph.plugin.findings import RPC, Claim, Effect
from codegraph_grpc.services import Procedure, nearest

_CLIENT = (
    r"(?:New)?{}(?:(?:Promise|Async)?Client(?:Impl|Sync)?|(?:Blocking(?:V2)?|Future|Coroutine)?Stub|Grpc)"
)


def request(procedures: list[Procedure], use: Use) -> Iterator[Claim]:
    """A call that is named like these procedures of one service is a request, if it is on its client."""
    if _is_client(use.receiver, procedures[0].service.rpartition(".")[2]):
        for procedure in nearest(procedures, f"{use.callee.id} {use.name}"):
            yield Effect("request", (procedure.path,), (RPC,))


def _is_client(receiver: Expression, service: str) -> bool:
    """Whether an object is declared or made as a client of the service: `stub.withDeadline(...)` too."""
    generated = re.compile(_CLIENT.format(re.escape(service)))
    while receiver:
        maker = receiver.made_by
        if any(generated.fullmatch(each.name) for each in (receiver, receiver.type, *receiver.classes[:1])):
            return True
        if maker is None:
            return False
        # A factory takes the service's description, and a loaded `.proto` has a constructor of that name.
        given = maker.argument(0)
        described = given.id.rpartition("::")[2] or given.text or given.name
        loaded = "" if maker.callee.is_class or maker.callee.is_function else maker.callee.name
        if generated.fullmatch(maker.callee.name) or service == loaded:
            return True
        if "client" in maker.callee.name.lower() or maker.callee.name in ("create", "getService"):
            return described.removesuffix("Definition") == service or _is_client(maker.returned, service)
        inside = maker.returned
        receiver = inside if maker.callee.is_function and inside else maker.receiver
    return False
