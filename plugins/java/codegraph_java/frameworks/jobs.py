"""What Spring starts other than for a request, and the variables that it injects."""

import re
from collections.abc import Iterator

from codegraph.plugin import Framework, Use, named
from codegraph.plugin.findings import Claim, Effect, Entry
from codegraph_java.frameworks.annotations import configured

_SPRING = "org.springframework"
_INTERVALS = ("fixedRate", "fixedDelay", "fixedRateString", "fixedDelayString")
_LISTENERS = named(
    [_SPRING],
    "kafka.annotation.KafkaListener",
    "amqp.rabbit.annotation.RabbitListener",
    "jms.annotation.JmsListener",
)
_VARIABLE = re.compile(r"\$\{([A-Z][A-Z\d_]*)[:}]")


def _scheduled(use: Use) -> Iterator[Claim]:
    """It is named by its cron expression, or else by the kind of its interval."""
    interval = tuple([name.removesuffix("String") for name in _INTERVALS if use.argument(None, name)])
    if use.subject.is_function:
        yield Entry("job", use.subject.datum(), interval or configured(use.argument(None, "cron").template))


def _listener(use: Use) -> Iterator[Claim]:
    sources = use.argument(None, "topics", "queues", "destination").items
    for name in [configured(each.template) for each in sources] or [()]:
        yield Entry("task", use.subject.datum(), name)


def _value(use: Use) -> Iterator[Claim]:
    """By convention, a property in upper case comes from the environment."""
    for name in _VARIABLE.findall(use.argument(None, "value").text or ""):
        yield Effect("env", (name,))


JOBS = Framework(
    "spring",
    "java",
    rules={
        f"{_SPRING}.scheduling.annotation.Scheduled": _scheduled,
        f"{_SPRING}.beans.factory.annotation.Value": _value,
        **dict.fromkeys(_LISTENERS, _listener),
    },
)
