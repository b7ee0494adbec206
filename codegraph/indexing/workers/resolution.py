"""Runs the resolver over files, in workers, which ask the ledger for what they need as they go.

The resolver's results do not depend on what it resolved before, so files are shared out freely.
"""

import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any

import msgspec

from codegraph import limits
from codegraph.indexing.plugins.languages import Languages
from codegraph.indexing.resources import Resources
from codegraph.indexing.workers.child import Budget
from codegraph.indexing.workers.client import Job, portable
from codegraph.indexing.workers.pool import Failure, Workers
from codegraph.indexing.workers.session import FactKeys, Session, Task, WorkerRepository
from codegraph.plugin.findings import Passed
from codegraph.resolve.engine.records import Resolution
from codegraph.store.ledger import Ledger
from codegraph.store.writes import Rows

_decode_rows = msgspec.msgpack.Decoder(Rows).decode


class Resolvers:
    """Resolves, then links, against one state of the ledger. Workers keep what they learn between.

    `configs` has each language's configuration. An update gives the `fact_keys` of what it changed.
    """

    def __init__(
        self,
        workers: Workers,
        ledger: Ledger,
        languages: Languages,
        configs: Mapping[str, Any],
        resources: Resources,
        fact_keys: FactKeys | None = None,
    ) -> None:
        self._workers, self._ledger, self._resources = workers, ledger, resources
        fact_keys = fact_keys or FactKeys(ledger.extracted_digest())
        frameworks = [languages.frameworks.pickled(name) for name in configs]
        repository = WorkerRepository(fact_keys, ledger.published_digest(), languages.table(configs), configs)
        session = Session(repository, frameworks)
        self._job = Job(portable(session, languages), Budget(limits.MAX_RESOLUTION_SECONDS), self._answer)
        self._answers: dict[tuple[str, object], bytes] = {}
        self._lock = threading.Lock()

    def resolve(self, paths: Collection[str]) -> Iterator[tuple[str, Rows]]:
        """Each file's rows."""
        return self._rows(self._run(paths, lambda path: self._task("resolve", path)))

    def link(self, open_sites: Mapping[str, bytes]) -> Iterator[tuple[str, Rows]]:
        """The rows that flows add to each file. All flows must be in the ledger."""
        return self._rows(self._run(open_sites, lambda path: Task("link", path, open_sites[path])))

    def passes(self, wanted: Mapping[str, Collection[Passed]]) -> Iterator[tuple[str, Resolution]]:
        """What each file passes for some parameters and fields; nothing, if the resolver fails on it."""
        for path, answer in self.ask("passes", {path: (each,) for path, each in wanted.items()}):
            yield path, Resolution() if isinstance(answer, Failure) else answer

    def ask(self, method: str, arguments: Mapping[str, tuple[object, ...]]) -> Iterator[tuple[str, Any]]:
        """What a method of the resolver gives for each file's path, uses and arguments; or a `Failure`."""
        return self._run(arguments, lambda path: self._task(method, path, *arguments[path]))

    def _task(self, method: str, path: str, *arguments: object) -> Task:
        with self._lock:
            return Task(method, path, *self._ledger.uses_and_declarations(path), arguments)

    def _rows(self, results: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Rows]]:
        for path, result in results:
            failed = isinstance(result, Failure)
            yield path, _failure(f"the resolver {result.cause}") if failed else _decode_rows(result)

    def _run(self, paths: Iterable[str], load: Callable[[str], Task]) -> Iterator[tuple[str, Any]]:
        for task, result in self._workers.map(self._job, sorted(paths), load):
            yield task.path, result

    def _answer(self, topic: str, subject: Any) -> object:
        with self._lock:
            if topic == "declarations":
                return self._ledger.facts_part(subject, topic)
            if topic == "resources":
                return self._resources.texts(subject)
            if topic == "extracted":
                return self._ledger.extracted()
            if (topic, subject) not in self._answers:
                look_up = self._ledger.published if topic == "published" else self._ledger.flows
                self._answers[topic, subject] = msgspec.msgpack.encode(look_up(subject))
            return self._answers[topic, subject]


def _failure(cause: str) -> Rows:
    return Rows(problems=[f"its uses are not resolved: {cause}"])
