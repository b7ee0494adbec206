"""Scheduled jobs: node-cron, cron and @nestjs/schedule."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, Use
from codegraph.plugin.findings import Claim, Entry
from codegraph_javascript.frameworks.reading import LANGUAGE, layers, members


def _schedule(use: Use) -> Iterator[Claim]:
    """`schedule(expression, task)`, or a `CronJob` with both in one object."""
    first = use.argument(0)
    task = first.field("onTick") or use.argument(1)
    if task:
        yield Entry("job", layers(task, "job")[-1], (first.field("cronTime") or first).template)


def _decorated(use: Use) -> Iterator[Claim]:
    yield Entry("job", use.subject.datum(), _when(use.argument(0)) or (use.method.lower(),))


def _when(given: Expression) -> tuple[str, ...]:
    """An expression, the name of an interval, or that of a constant such as `CronExpression.EVERY_HOUR`."""
    text = given.text or (given.name if given.external.startswith("@nestjs/schedule.") else "")
    return (text,) if text else ()


CRON = Framework(
    "cron",
    LANGUAGE,
    rules={
        **members(["node-cron"], ("schedule", "createTask"), _schedule),
        **members(["cron"], ("CronJob", "CronJob.from"), _schedule),
        **members(["@nestjs/schedule"], ("Cron", "Interval", "Timeout"), _decorated),
    },
)
