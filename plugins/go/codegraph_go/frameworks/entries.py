"""What starts code other than a request: robfig/cron's jobs and Cobra's commands."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Use, named, under
from codegraph.plugin.findings import Claim, Entry
from codegraph_go.frameworks.names import typed, versions

_CRON = (*versions("github.com/robfig/cron", 3), "gopkg.in/robfig/cron.v2")
_COBRA = versions("github.com/spf13/cobra")


def _job(use: Use) -> Iterator[Claim]:
    """A job may be a function, a value with a `Run` method, or either inside `NewChain(...).Then`."""
    job = use.argument(1)
    for wrapper in ("Then", "FuncJob"):
        if (call := job.made_by) and call.method == wrapper and call.name.startswith(_CRON):
            job = call.argument(0)
    yield Entry("job", (job.field("Run") or job).datum("job"), use.argument(0).template)


def _command(use: Use) -> Iterator[Claim]:
    """Its name is the first word of `Use`. One with nothing to run only groups others."""
    if run := use.argument(None, "RunE") or use.argument(None, "Run"):
        start = next(iter(use.argument(None, "Use").template), "")
        name = start.partition(" ")[0] if isinstance(start, str) else None
        yield Entry("command", run.datum(f"command {name or ''}"), (name,))


CRON = Framework(
    "cron",
    "go",
    _CRON,
    rules=under(named(_CRON, "Cron"), {"AddFunc AddJob Schedule": _job}),
    results=typed(_CRON, {"New NewWithLocation": "Cron"}),
    types=frozenset(named(_CRON, "FuncJob", "Chain.Then")),
)
COBRA = Framework("cobra", "go", _COBRA, rules=under(_COBRA, {"Command": _command}))
