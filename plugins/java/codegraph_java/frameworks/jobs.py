"""What Spring starts other than for a request."""

from collections.abc import Iterator

from codegraph.plugin import Use, named
from codegraph.plugin.findings import Claim, Entry
from codegraph_java.frameworks.projects import spring_framework
from codegraph_java.frameworks.settings import configured

_SPRING = "org.springframework"
_INTERVALS = ("fixedRate", "fixedDelay", "fixedRateString", "fixedDelayString")
_LISTENERS = named(
    [_SPRING],
    "kafka.annotation.KafkaListener",
    "amqp.rabbit.annotation.RabbitListener",
    "jms.annotation.JmsListener",
)


def _scheduled(use: Use) -> Iterator[Claim]:
    """It is named by its cron expression, or else by the kind of its interval."""
    interval = tuple([name.removesuffix("String") for name in _INTERVALS if use.argument(None, name)])
    if use.subject.is_function:
        yield Entry(
            "job", use.subject.datum(), interval or configured(use, use.argument(None, "cron").template)
        )


def _listener(use: Use) -> Iterator[Claim]:
    sources = use.argument(None, "topics", "queues", "destination").items
    for name in [configured(use, each.template) for each in sources] or [()]:
        yield Entry("task", use.subject.datum(), name)


JOBS = spring_framework(
    rules={
        f"{_SPRING}.scheduling.annotation.Scheduled": _scheduled,
        **dict.fromkeys(_LISTENERS, _listener),
    },
)
