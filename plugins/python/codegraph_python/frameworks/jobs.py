"""Background work: Celery's tasks and beat schedule, and APScheduler's jobs."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, Use, under
from codegraph.plugin.findings import Datum, Entry, Template, merged
from codegraph_python.frameworks.reading import decorators, imported
from codegraph_python.modules import CONVENTIONS

_UNITS = (
    *("weeks", "days", "hours", "minutes", "seconds", "run_every", "run_date"),
    *("year", "month", "month_of_year", "week", "day", "day_of_month", "day_of_week"),
    *("hour", "minute", "second"),
)


def _task(use: Use) -> Iterator[Entry]:
    function = use.subject or use.argument(0)
    if function.is_function:
        yield Entry("task", function.datum("task"), use.argument(None, "name").template)


def _beat_entry(use: Use) -> Iterator[Entry]:
    """Any dictionary may have these keys, so the task or the schedule must be Celery's."""
    name, schedule = use.argument(None, "task").text or "", use.argument(None, "schedule")
    task = imported(use, name)
    if any(decorator.name in _TASK_MAKERS for decorator in task.decorators):
        yield Entry("job", task.datum(), _schedule(schedule))
    elif name and schedule.external.startswith("celery."):
        yield Entry("job", task.datum() if task else Datum(actor=name), _schedule(schedule))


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


_APPLICATIONS = ("celery.Celery", "celery.app.Celery", "celery.current_app")
_TASK_MAKERS = ("celery.shared_task", *(f"{application}.task" for application in _APPLICATIONS))

CELERY = Framework(
    "celery",
    "python",
    modules=("celery",),
    rules={
        **dict.fromkeys(_TASK_MAKERS, _task),
        **under(_APPLICATIONS, {"add_periodic_task": _periodic_task}),
        f"{CONVENTIONS}.schedule": _beat_entry,
    },
    tentative=frozenset({"celery.Celery.add_periodic_task"}),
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
