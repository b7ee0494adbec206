"""Application events: a publisher calls each listener for the event's class, or for one of its supertypes."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Use, named, under
from codegraph.plugin.findings import ByName, Claim, Named
from codegraph_java.frameworks.annotations import hierarchy
from codegraph_java.frameworks.projects import spring_framework
from codegraph_java.names import method_name

_SPRING = "org.springframework"
_SPACE = "event"
_LISTENERS = named(
    [_SPRING],
    "context.event.EventListener",
    "transaction.event.TransactionalEventListener",
    "modulith.events.ApplicationModuleListener",
)
_PUBLISHERS = named(
    [f"{_SPRING}.context"],
    "ApplicationEventPublisher",
    "ApplicationContext",
    "ConfigurableApplicationContext",
)


def _annotated(use: Use) -> Iterator[Claim]:
    """What a listener returns is published in turn."""
    method = use.subject
    events = use.argument(None, "value", "classes").items or method.parameters[:1]
    yield from [Named(_SPACE, (type.id,), method.id) for each in events for type in each.classes]
    yield from _published(method.returned)


def _implemented(use: Use) -> Iterator[Claim]:
    for method in use.subject.field(method_name("onApplicationEvent")).items:
        yield from [
            Named(_SPACE, (type.id,), method.id) for each in method.parameters for type in each.classes
        ]


def _published(event: Expression) -> Iterator[Claim]:
    maker = event.made_by
    types = (maker.result.classes if maker else []) or event.classes
    yield from [ByName(_SPACE, (each.id,), "calls") for type in types for each in hierarchy(type)]


def _publish(use: Use) -> Iterator[Claim]:
    return _published(use.argument(0))


EVENTS = spring_framework(
    rules={
        **dict.fromkeys(_LISTENERS, _annotated),
        **under(_PUBLISHERS, {"publishEvent": _publish}),
        f"{_SPRING}.data.domain.AbstractAggregateRoot.registerEvent": _publish,
    },
    subclasses={f"{_SPRING}.context.ApplicationListener": _implemented},
)
