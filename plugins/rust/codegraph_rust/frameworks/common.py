"""What the descriptions of Rust's frameworks share."""

import importlib.resources
from collections.abc import Iterator

from codegraph.plugin import Expression, Use
from codegraph.plugin.findings import Datum
from codegraph_rust.names import STUBS

VERBS = ("get", "post", "put", "patch", "delete", "head", "options", "trace", "connect")


def stub(crate: str) -> dict[str, bytes]:
    """The stub of a crate, for `Framework.stubs`."""
    return {
        f"{STUBS}/{crate}.rs": (importlib.resources.files(__package__) / f"stubs/{crate}.rs").read_bytes()
    }


def chain(value: Expression) -> Iterator[Use]:
    """The calls that build a value, from the last to the first: `b` and then `a`, for `a().b()`."""
    while use := next((branch.made_by for branch in value.branches), None):
        yield use
        value = use.receiver


def wrapped(middleware: Expression) -> Datum:
    """A middleware, or the function that `from_fn` makes one of."""
    use = middleware.made_by
    if use and use.method == "clone":
        return wrapped(use.receiver)
    is_adapter = use and use.method.startswith(("from_fn", "map_request", "map_response"))
    return (use.argument(-1) if use and is_adapter else middleware).datum("middleware")


def extractors(handler: Expression) -> tuple[Datum, ...]:
    """The repository's own extractors among a handler's parameters. Each runs first, and may refuse."""
    types = [parameter.type for parameter in handler.parameters]
    methods = [type.field(name) for type in types for name in ("from_request_parts", "from_request")]
    return tuple([method.datum() for method in methods if method.is_function])
