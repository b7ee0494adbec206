"""Hosted services, and MediatR's requests and notifications, which reach their handlers by their type."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Use, named
from codegraph.plugin.findings import ByName, Claim, Entry, Named
from codegraph_csharp.frameworks.attributes import hierarchy, methods_named

REGISTRATIONS = "Microsoft.Extensions.DependencyInjection.ServiceCollectionServiceExtensions"
_MESSAGES = "mediatr"


def _hosted(use: Use) -> Iterator[Claim]:
    for service in use.type_arguments:
        for method in methods_named(service, "ExecuteAsync", "StartAsync", "StopAsync"):
            yield Entry("job", method.datum(), (service.name,))


def _handler(use: Use) -> Iterator[Claim]:
    for method in methods_named(use.subject, "Handle"):
        for message in [each for parameter in method.parameters[:1] for each in parameter.type.classes]:
            yield Named(_MESSAGES, (message.id,), method.id)


def _sent(use: Use) -> Iterator[Claim]:
    for message in use.argument(0).classes[:1]:
        yield from (ByName(_MESSAGES, (each.id,), "calls") for each in hierarchy(message))


SERVICES = Framework(
    "services",
    "csharp",
    rules={
        f"{REGISTRATIONS}.AddHostedService": _hosted,
        **dict.fromkeys(named(["MediatR"], "ISender.Send", "IPublisher.Publish"), _sent),
    },
    subclasses=dict.fromkeys(named(["MediatR"], "IRequestHandler", "INotificationHandler"), _handler),
)
