"""How each language registers a service. Each procedure that it implements, and each binding, is a route."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from codegraph.plugin import Expression, Framework, Reader, Rule, Use, named, spaced, under
from codegraph.plugin.findings import RPC, Claim, Datum, Middleware, Mount, Route, Router
from codegraph_grpc import clients
from codegraph_grpc.services import Procedure, nearest, services

_VARIABLE = re.compile(r"\{[\w.]+=([^{}]*)\}")
_GRPC = "google.golang.org/grpc"
_GATEWAY = (
    "github.com/grpc-ecosystem/grpc-gateway/runtime",
    "github.com/grpc-ecosystem/grpc-gateway/v2/runtime",
)

_ServerRule = Callable[[list[Procedure], Use], Iterator[Claim]]


def _declared(servers: Mapping[str, _ServerRule], read: Reader) -> dict[str, list[Rule]]:
    """The rules for the repository's services. In a key of `servers`, `{}` stands for a service's name."""
    rules: dict[str, list[Rule]] = {}
    for service, procedures in services(read).items():
        for name, rule in servers.items():
            rules.setdefault(name.format(service), []).append(partial(rule, procedures))
        by_spelling: dict[str, list[Procedure]] = {}
        for procedure in procedures:
            for name in procedure.spellings:
                by_spelling.setdefault(name, []).append(procedure)
        for name, called in by_spelling.items():
            rules.setdefault(name, []).append(partial(clients.request, called))
    return rules


def _routes(
    procedures: list[Procedure],
    use: Use,
    server: Datum,
    implementation: Expression,
    *,
    rpc: bool = True,
    http: bool = True,
) -> Iterator[Claim]:
    """A gRPC server's bindings are taken to be served by a proxy, unless a gateway is seen to serve them."""
    yield Router(server, root=True)
    for procedure in nearest(procedures, f"{use.callee.id} {use.name}"):
        handler = _method(implementation, procedure)
        if handler is None:
            continue
        runs = handler.datum(f"{RPC} {procedure.path}")
        if rpc:
            yield Route(server, ((RPC,),), (procedure.path,), runs)
        for verb, path in procedure.bindings if http else ():
            pattern = _VARIABLE.sub(r"\1", path).replace("**", "{rest...}").replace("*", "{segment}")
            yield Route(server, ((verb,),), (path,), runs, matches=(pattern,), fallback=rpc)


def _method(implementation: Expression, procedure: Procedure) -> Expression | None:
    """A method that is inherited from generated code only answers that it is not implemented."""
    service = procedure.service.rpartition(".")[2]
    defaults = (
        f"Unimplemented{service}Server",
        f"Unimplemented{service}Handler",
        f"{service}ImplBase",
        "AsyncService",
    )
    for name in procedure.spellings:
        if method := implementation.field(name) or implementation.field(spaced(name, "method")):
            file, _, symbol = method.id.partition("::")
            is_default = file.endswith("_pb2_grpc.py") or symbol.split(".")[-2:-1] in [
                [each] for each in defaults
            ]
            bound = method.made_by
            return None if is_default else bound.receiver if bound and bound.method == "bind" else method
    return None


def _go_server(procedures: list[Procedure], use: Use) -> Iterator[Claim]:
    yield from _routes(procedures, use, use.argument(0).datum(), use.argument(1))


def _go_gateway(procedures: list[Procedure], use: Use) -> Iterator[Claim]:
    yield from _routes(procedures, use, use.argument(1).datum(), use.argument(2), rpc=False)


def _go_connect(procedures: list[Procedure], use: Use) -> Iterator[Claim]:
    """Each `WithInterceptors` option is a router, and the procedures lie in the last one."""
    options = [item for each in use.arguments[1:] for item in each.items]
    routers = [
        each.datum() for each in options if not each.made_by or each.made_by.method == "WithInterceptors"
    ]
    yield from [
        claim
        for outer, inner in pairwise(routers)
        for claim in (Router(outer, root=True), Mount(outer, inner))
    ]
    server = routers[-1] if routers else use.result.datum()
    claims = _routes(procedures, use, server, use.argument(0), http=False)
    if all(each.made_by for each in options):
        yield from claims
    else:
        # Of the options that a caller passes on, only those with interceptors are routers, in no known order.
        yield from (replace(each, middleware=(Datum(),)) for each in claims if isinstance(each, Route))


def _go_interceptors(use: Use) -> Iterator[Claim]:
    yield Router(use.result.datum(), middleware=_interceptors(use.arguments, "WrapUnary"), root=True)


def _go_options(use: Use) -> Iterator[Claim]:
    """Unary and streaming procedures have interceptors of their own."""
    streams = tuple([(each.path,) for found in services(use.read).values() for each in found if each.streams])
    for option in [item.made_by for each in use.arguments for item in each.items]:
        if option is None:
            yield Middleware(use.result.datum(), (Datum(),), ordered=False)
        elif option.method.endswith(("UnaryInterceptor", "WithMiddlewares")):
            yield Middleware(
                use.result.datum(),
                _interceptors(option.arguments),
                ordered=False,
                exceptions=streams if "Unary" in option.method else (),
            )
        elif option.method.endswith("StreamInterceptor") and streams:
            yield Middleware(
                use.result.datum(), _interceptors(option.arguments), ordered=False, patterns=streams
            )


def _interceptors(arguments: list[Expression], method: str = "") -> tuple[Datum, ...]:
    found: list[Datum] = []
    for each in [item for argument in arguments for item in argument.items]:
        maker = each.made_by
        if maker and (maker.method.startswith("Chain") or maker.method == "UnaryInterceptorFunc"):
            found += _interceptors(maker.arguments)
        else:
            found.append((each.field(method) or each).datum("interceptor"))
    return tuple(found)


def _java_server(procedures: list[Procedure], use: Use) -> Iterator[Claim]:
    """The site is in the `extends` clause of the implementation."""
    if use.enclosing.is_class and not use.enclosing.is_abstract:
        yield from _routes(procedures, use, use.enclosing.datum(), use.enclosing)


def _java_interceptors(use: Use) -> Iterator[Claim]:
    """On a server's builder, the interceptor that is added last runs first."""
    calls = use.result.calls
    added = [each for call in calls if call.callee.name == "intercept" for each in call.arguments]
    for service in [call.argument(0) for call in calls if call.callee.name == "addService"]:
        wrapper = service.made_by
        service, *own = wrapper.arguments if wrapper and wrapper.method == "intercept" else [service]
        running = _interceptors([*own, *added][::-1], spaced("interceptCall", "method"))
        yield from [Middleware(each.datum(), running, ordered=False) for each in service.classes[:1]]


def _python_server(procedures: list[Procedure], use: Use) -> Iterator[Claim]:
    yield from _routes(procedures, use, use.argument(1, "server").datum(), use.argument(0, "servicer"))


def _python_interceptors(use: Use) -> Iterator[Claim]:
    running = _interceptors([use.argument(2, "interceptors")], "intercept_service")
    yield Router(use.result.datum(), middleware=running, root=True)


def _javascript_server(procedures: list[Procedure], use: Use) -> Iterator[Claim]:
    """`server.addService(proto.Greeter.service, methods)`, or `router.service(Greeter, methods)`."""
    service, given = procedures[0].service.rpartition(".")[2], use.argument(0)
    name = given.id.rpartition("::")[2] or (given.owner if given.name == "service" else given).name
    if name in (service, f"{service}Service", f"{service}Definition") and use.argument(1):
        yield from _routes(
            procedures, use, use.receiver.datum(), use.argument(1), http=use.callee.name != "service"
        )


def _nest_method(use: Use) -> Iterator[Claim]:
    """`@GrpcMethod(service, method)`. The names default to those of the class and the method."""
    method, server = use.subject, use.subject.owner.datum()
    for procedure in services(use.read).get(use.argument(0).text or method.owner.name, ()):
        if (use.argument(1).text or method.name) in procedure.spellings:
            yield Router(server, root=True)
            yield Route(server, ((RPC,),), (procedure.path,), method.datum())


FRAMEWORKS = (
    Framework(
        "grpc",
        "go",
        rules={
            f"{_GRPC}.NewServer": _go_options,
            **under(_GATEWAY, {"NewServeMux": _go_options}),
            **under(
                ["connectrpc.com/connect", "github.com/bufbuild/connect-go"],
                {"WithInterceptors": _go_interceptors},
            ),
        },
        declared=partial(
            _declared,
            {
                "Register{}Server": _go_server,
                "Register{}HandlerServer": _go_gateway,
                "New{}Handler": _go_connect,
            },
        ),
    ),
    Framework(
        "grpc",
        "java",
        rules=under(["io.grpc"], {"ServerBuilder.forPort Grpc.newServerBuilderForPort": _java_interceptors}),
        declared=partial(_declared, {"{}ImplBase": _java_server}),
    ),
    Framework(
        "grpc",
        "python",
        rules=dict.fromkeys(named(["grpc", "grpc.aio"], "server"), _python_interceptors),
        declared=partial(_declared, {"add_{}Servicer_to_server": _python_server}),
    ),
    Framework(
        "grpc",
        "javascript",
        rules=under(["@nestjs/microservices"], {"GrpcMethod GrpcStreamMethod GrpcStreamCall": _nest_method}),
        declared=partial(_declared, dict.fromkeys(("addService", "service", "add"), _javascript_server)),
    ),
)
