"""Runs the resolver over files, in workers, which ask the ledger for what they need as they go.

The resolver's results do not depend on what it resolved before, so files are shared out freely.
"""

import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from typing import Any

import msgspec

from codegraph import limits
from codegraph.indexing.plugins.languages import Languages
from codegraph.indexing.resources import Resources
from codegraph.indexing.workers.child import Budget
from codegraph.indexing.workers.client import Failure, Job, portable
from codegraph.indexing.workers.pool import Workers, batched
from codegraph.indexing.workers.remote import SharedTable, map_on
from codegraph.indexing.workers.session import FactKeys, Session, Task, WorkerRepository
from codegraph.plugin.findings import Passed
from codegraph.resolve.engine.invalidation import ANYTHING
from codegraph.resolve.engine.records import Resolution
from codegraph.store.ledger import Ledger, Reads
from codegraph.store.writes import Rows

_decode_rows = msgspec.msgpack.Decoder(Rows).decode


class Resolvers:
    """Resolves, then links, against one state of the ledger. Workers keep what they learn between.

    `configs` has each language's configuration. An update gives the `fact_keys` of what it changed.
    `interrupted` has the cause for each file whose failure was not its own doing.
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
        session = Session(repository, frameworks, workers.memory)
        self._job = Job(portable(session, languages), Budget(limits.MAX_RESOLUTION_SECONDS), self._answer)
        self._answers: dict[tuple[str, object], bytes] = {}
        self._declarations: dict[int, bytes] = {}
        self._lock = threading.Lock()
        self._executor: Executor | None = None
        self._tables: list[SharedTable] = []
        self.interrupted: dict[str, str] = {}

    def prepare_for_many(self, executor: Executor | None) -> None:
        """Read now all that workers will ask for, so that no question of theirs waits for the database.

        With an executor, its hosts resolve and link from now on, and each gets those tables whole.
        """
        answers = {topic: self._answer(topic, None) for topic in ("extracted", "published")}
        self._declarations, self._executor = self._ledger.declarations(), executor
        if executor:
            self._tables = [SharedTable.of({**answers, "declarations": self._declarations})]

    def resolve(self, paths: Collection[str]) -> Iterator[tuple[str, Rows]]:
        """Each file's rows."""
        return self._rows(self._run(paths, lambda path: self._task("resolve", path), self._executor))

    def link(self, open_sites: Mapping[str, bytes]) -> Iterator[tuple[str, Rows]]:
        """The rows that flows add to each file. All flows must be in the ledger."""
        if self._declarations and open_sites:
            flows = self._answer("flows", None)
            self._tables += [SharedTable.of({"flows": flows})] if self._executor else []
        return self._rows(
            self._run(
                open_sites, lambda path: Task("link", path, open_sites[path]), self._executor, yields=True
            )
        )

    def passes(self, wanted: Mapping[str, tuple[list[Passed], set[int]]]) -> Iterator[tuple[str, Resolution]]:
        """What each file passes for some parameters and fields, which it uses on some lines.

        It is nothing if the resolver fails on the file.
        """
        for path, answer in self.ask("passes", wanted):
            yield path, Resolution() if isinstance(answer, Failure) else answer

    def ask(self, method: str, arguments: Mapping[str, tuple[object, ...]]) -> Iterator[tuple[str, Any]]:
        """What a method of the resolver gives for each file's path, uses and arguments; or a `Failure`."""
        return self._run(arguments, lambda path: self._task(method, path, *arguments[path]))

    def _task(self, method: str, path: str, *arguments: object) -> Task:
        with self._lock:
            return Task(method, path, *self._ledger.uses_and_declarations(path), arguments)

    def _rows(self, results: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Rows]]:
        for path, result in results:
            if isinstance(result, Failure):
                yield path, _failed([_problem(result)] if result.lasting else [])
            else:
                yield path, _decoded(result)

    def _run(
        self,
        paths: Iterable[str],
        load: Callable[[str], Task],
        executor: Executor | None = None,
        *,
        yields: bool = False,
    ) -> Iterator[tuple[str, Any]]:
        if executor:
            shards = batched(map(load, sorted(paths)), limits.SHARD_BYTES)
            results = map_on(executor, self._job, shards, self._tables)
        else:
            results = self._workers.map(self._job, sorted(paths), load, yields=yields)
        for task, result in results:
            if isinstance(result, Failure) and not result.lasting:
                self.interrupted[task.path] = _problem(result)
            yield task.path, result

    def _answer(self, topic: str, subject: Any) -> object:
        if topic == "declarations" and subject in self._declarations:
            return self._declarations[subject]
        if whole := self._answers.get((topic, None)):
            return whole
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


def _decoded(rows: bytes) -> Rows:
    """A plugin's facts may have put a value of the wrong type in a row."""
    try:
        return _decode_rows(rows)
    except msgspec.ValidationError as error:
        return _failed([_problem(Failure(f"was given bad facts: {error}"))])


def _failed(problems: list[str]) -> Rows:
    return Rows(problems=problems, reads=Reads.of([ANYTHING]))


def _problem(failure: Failure) -> str:
    return f"its uses are not resolved: the resolver {failure.cause}"
