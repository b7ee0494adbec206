"""Background work: Celery's tasks and beat schedule, and APScheduler's jobs."""

from collections.abc import Iterator

from codegraph.plugin import EdgeKind, Expression, Framework, Use, under
from codegraph.plugin.findings import ById, ByName, Claim, Datum, Entry, Named, Template, merged
from codegraph_python.frameworks.reading import decorators, imported

_UNITS = (
    *("weeks", "days", "hours", "minutes", "seconds", "run_every", "run_date"),
    *("year", "month", "month_of_year", "week", "day", "day_of_month", "day_of_week"),
    *("hour", "minute", "second"),
)


def _task(use: Use) -> Iterator[Claim]:
    function, name = use.subject or use.argument(0), use.argument(None, "name").template
    if function.is_function:
        yield Entry("task", function.datum("task"), name)
        yield Named("task", name or (function.qualified_name,), function.id)


def _sent(use: Use) -> Iterator[ByName]:
    """A task's default name starts at its import root, which may lie below the repository's."""
    name = use.argument(0, "name", "varies").template
    yield ByName("task", name, EdgeKind.CALLS, otherwise=(None, ".", *name))


def _queued(use: Use) -> Iterator[ById]:
    """`task.delay()` and the like, whichever queue's decorator the function has."""
    if use.receiver.is_function and use.receiver.decorators:
        yield ById(use.receiver.id, EdgeKind.CALLS)


def _beat_entry(use: Use) -> Iterator[Entry]:
    """Any dictionary may have these keys, so the task, the schedule or the module must be Celery's."""
    name, schedule = use.result.field("task").text or "", use.result.field("schedule")
    task = imported(use, name)
    if any(decorator.name in _TASK_MAKERS for decorator in task.decorators):
        yield Entry("job", task.datum(), _schedule(schedule))
    elif name and (schedule.external.startswith("celery.") or (not task and _configures_celery(use))):
        yield Entry("job", task.datum() if task else Datum(actor=name), _schedule(schedule))


def _configures_celery(use: Use) -> bool:
    module = use.module(f"./{use.file.rpartition('/')[2]}")
    return any(
        name.lower().endswith("beat_schedule") or module.field(name).is_a(*_APPLICATIONS)
        for name in module.fields
    )


def _periodic_task(use: Use) -> Iterator[Entry]:
    given = use.argument(1, "sig")
    task = given.made_by.receiver if given.made_by else given
    if task.is_function:
        yield Entry("job", task.datum(), _schedule(use.argument(0, "schedule")))


def _added_job(use: Use) -> Iterator[Entry]:
    function = use.argument(0, "func", "func_or_task_id")
    function = imported(use, function.text) if function.text else function
    trigger = use.argument(1, "trigger")
    if function and (not use.tentative or trigger.text in ("cron", "interval", "date")):
        yield Entry("job", function.datum("job"), _trigger(use, trigger))


def _scheduled_job(use: Use, function: Expression) -> Iterator[Entry]:
    yield Entry("job", function.datum("job"), _trigger(use, use.argument(0, "trigger")))


def _trigger(use: Use, trigger: Expression) -> Template:
    return _spelled(trigger.text, [], use) if trigger.text else _schedule(trigger)


def _schedule(schedule: Expression) -> Template:
    """A number of seconds, or the call that makes a schedule."""
    if schedule.text:
        return (f"every {schedule.text} s",)
    maker = schedule.made_by
    return _spelled(maker.callee.name, maker.arguments, maker) if maker else schedule.template


def _spelled(name: str, unnamed: list[Expression], call: Use) -> Template:
    """As `cron(hour=3)`."""
    given = [argument.template for argument in unnamed]
    given += [(f"{unit}=", *value.template) for unit in _UNITS if (value := call.argument(None, unit))]
    return merged((name, "(", *[part for each in given for part in (", ", *each)][1:], ")"))


_QUEUEING = ("delay", "delay_on_commit", "apply", "apply_async", "s", "si", "signature", "send", "enqueue")
_APPLICATIONS = ("celery.Celery", "celery.app.Celery", "celery.current_app")
_TASK_MAKERS = ("celery.shared_task", *(f"{application}.task" for application in _APPLICATIONS))

CELERY = Framework(
    "celery",
    "python",
    modules=("celery",),
    rules={
        **dict.fromkeys(_TASK_MAKERS, _task),
        **under(_APPLICATIONS, {"add_periodic_task": _periodic_task}),
        **under((*_APPLICATIONS, "celery"), {"send_task": _sent, "signature": _sent}),
        **under(["*"], dict.fromkeys(_QUEUEING, _queued)),
    },
    literals={"schedule": _beat_entry},
    tentative=frozenset({"celery.Celery.add_periodic_task", "celery.Celery.send_task"}),
)

_KINDS = {"background": "Background", "blocking": "Blocking", "asyncio": "AsyncIO", "base": "Base"}
_KINDS |= {"gevent": "Gevent", "tornado": "Tornado", "twisted": "Twisted"}
_SCHEDULERS = (
    *(f"apscheduler.schedulers.{module}.{kind}Scheduler" for module, kind in _KINDS.items()),
    *("apscheduler.Scheduler", "apscheduler.AsyncScheduler"),
)

APSCHEDULER = Framework(
    "apscheduler",
    "python",
    rules=under(
        _SCHEDULERS,
        {"add_job": _added_job, "add_schedule": _added_job, **decorators({"scheduled_job": _scheduled_job})},
    ),
    tentative=frozenset({f"{_SCHEDULERS[0]}.add_job"}),
)
