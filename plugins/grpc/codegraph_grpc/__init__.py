"""gRPC and Connect, for all four languages."""

from collections.abc import Callable

from codegraph.plugin import Framework, hookimpl


@hookimpl
def register_frameworks(register: Callable[[Framework], None]) -> None:
    """Register the rules of each language."""
    from codegraph_grpc.servers import FRAMEWORKS

    for framework in FRAMEWORKS:
        register(framework)
