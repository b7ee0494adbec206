"""Runs the resolver over files, in workers, which ask the ledger for what they need as they go.

The resolver's results do not depend on what it resolved before, so files are shared out freely.
"""

import functools
import gc
import pickle
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from codegraph import limits
from codegraph.indexing.hooking import describe
from codegraph.indexing.languages import Languages, extension_of
from codegraph.indexing.process import Job, portable
from codegraph.indexing.worker import Allowance, ask
from codegraph.indexing.workers import Death, Workers
from codegraph.plugin.facts import Declarations, Uses
from codegraph.plugin.framework import Framework
from codegraph.plugin.language import Language
from codegraph.resolve.records import OpenSite, Resolution, symbol_key
from codegraph.store.ledger import Ledger
from codegraph.store.writes import Rows, resolution_rows

if TYPE_CHECKING:
    from codegraph.resolve import Resolver

decode_declarations = msgspec.msgpack.Decoder(Declarations).decode
_decode_uses = msgspec.msgpack.Decoder(Uses).decode
_decode_open_sites = msgspec.msgpack.Decoder(list[OpenSite]).decode
_decode_rows = msgspec.msgpack.Decoder(Rows).decode


class _Task(NamedTuple):
    """A method of the resolver to run on a file's encoded uses or, for `link`, its encoded open sites."""

    method: str
    path: str
    data: bytes
    arguments: tuple[object, ...] = ()


class Resolvers:
    """Resolves, then links, against one state of the ledger. Workers keep what they learn between.

    `keys` has the key of each file's facts, and `configs` each language's configuration.
    """

    def __init__(
        self,
        workers: Workers,
        ledger: Ledger,
        languages: Languages,
        keys: Mapping[str, int],
        configs: Mapping[str, Any],
    ) -> None:
        self._workers, self._ledger, self._keys = workers, ledger, keys
        frameworks = [languages.frameworks.pickled(name) for name in configs]
        repository = _Repository(keys, ledger.published_digest(), languages.table(configs), configs)
        session = _Session(repository, frameworks)
        self._job = Job(portable(session, languages), Allowance(limits.MAX_RESOLUTION_SECONDS), self._answer)
        self._answers: dict[tuple[str, object], object] = {}
        self._lock = threading.Lock()

    def resolve(self, paths: Collection[str]) -> Iterator[tuple[str, Rows]]:
        """Each file's rows."""
        return self._rows(self._run(paths, lambda path: self._task("resolve", path)))

    def link(self, open_sites: Mapping[str, bytes]) -> Iterator[tuple[str, Rows]]:
        """The rows that flows add to each file. All flows must be in the ledger."""
        return self._rows(self._run(open_sites, lambda path: _Task("link", path, open_sites[path])))

    def passes(self, receivers: Mapping[str, Collection[str]]) -> Iterator[tuple[str, Resolution]]:
        """What each file hands to some receivers. One on which the resolver fails hands over nothing."""
        for path, answer in self.ask("passes", {path: (each,) for path, each in receivers.items()}):
            yield path, Resolution() if isinstance(answer, Death) else answer

    def ask(self, method: str, arguments: Mapping[str, tuple[object, ...]]) -> Iterator[tuple[str, Any]]:
        """What a method of the resolver gives for each file's path, uses and arguments; or a `Death`."""
        return self._run(arguments, lambda path: self._task(method, path, *arguments[path]))

    def _task(self, method: str, path: str, *arguments: object) -> _Task:
        with self._lock:
            return _Task(method, path, self._ledger.facts_part(self._keys[path], "uses"), arguments)

    def _rows(self, results: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Rows]]:
        for path, result in results:
            failed = isinstance(result, Death)
            yield path, _failure(f"the resolver {result.cause}") if failed else _decode_rows(result)

    def _run(self, paths: Iterable[str], load: Callable[[str], _Task]) -> Iterator[tuple[str, Any]]:
        for task, result in self._workers.map(self._job, sorted(paths), load):
            yield task.path, result

    def _answer(self, topic: str, subject: Any) -> object:
        with self._lock:
            if topic == "declarations":
                return self._ledger.facts_part(subject, topic)
            if (topic, subject) not in self._answers:
                look_up = self._ledger.published if topic == "published" else self._ledger.flows
                self._answers[topic, subject] = look_up(subject)
            return self._answers[topic, subject]


class _Repository:
    """The `Repository` that a worker's resolver reads. `loaded` counts the bytes that it has fetched."""

    def __init__(
        self,
        keys: Mapping[str, int],
        published: int,
        languages: Mapping[str, Language],
        configs: Mapping[str, Any],
    ) -> None:
        self._keys, self._languages, self._configs = keys, languages, configs
        self.loaded = 0
        self._published = published

    def has_file(self, path: str) -> bool:
        return path in self._keys

    def declarations(self, path: str) -> Declarations:
        declarations, size = _fetch_declarations(self._keys[path])
        self.loaded += size
        return declarations

    def publishers(self, key: str) -> Sequence[str]:
        return _published_table(self._published).get(symbol_key(key))

    def language(self, path: str) -> Language:
        return self._languages.get(path) or self._languages[extension_of(path)]

    def config(self, language: Language) -> Any:
        return self._configs.get(language.name)


@functools.lru_cache(limits.MAX_KEPT_DECLARATIONS)
def _fetch_declarations(key: int) -> tuple[Declarations, int]:
    """With their encoded size. A key names content, so they hold from one refresh to the next."""
    encoded = ask("declarations", key)
    return decode_declarations(encoded), len(encoded)


class _Table:
    """One of the ledger's tables in a worker: fetched key by key, and whole once that is the cheaper way."""

    def __init__(self, topic: str) -> None:
        self._topic = topic
        self._values: dict[int | str, Sequence[str]] = {}
        self._is_whole = False

    def get(self, key: int | str) -> Sequence[str]:
        if not self._is_whole and key not in self._values:
            is_time = len(self._values) >= limits.MAX_SINGLE_QUESTIONS
            self._values.update({key: (), **ask(self._topic, None if is_time else key)})
            self._is_whole = is_time
        return self._values.get(key, ())


@functools.lru_cache(maxsize=1)
def _published_table(digest: int) -> _Table:
    """It holds from one refresh to the next, as long as its digest does."""
    return _Table("published")


class _Session:
    """A worker's resolver. It is replaced when it has grown large, or failed and may be left half way."""

    def __init__(self, repository: _Repository, frameworks: Sequence[bytes]) -> None:
        self._repository, self._frameworks = repository, frameworks
        self._resolver: Resolver | None = None
        self._served = 0
        self._flows = _Table("flows").get

    def __call__(self, task: _Task) -> object:
        try:
            resolver = self._ready()
            if task.method == "link":
                answer = resolver.link(task.path, _decode_open_sites(task.data), self._flows)
            else:
                answer = getattr(resolver, task.method)(task.path, _decode_uses(task.data), *task.arguments)
            is_stored = task.method in ("resolve", "link")
            return msgspec.msgpack.encode(resolution_rows(task.path, answer)) if is_stored else answer
        except Exception as error:
            self._resolver = None
            return Death(f"failed: {describe(error)}")

    def _ready(self) -> "Resolver":
        from codegraph.resolve import Resolver

        # Nearly all that a resolver allocates it remembers, so collections would only take time.
        gc.disable()
        self._served += 1
        if self._repository.loaded > limits.MAX_RESOLVER_BYTES and self._served > limits.MIN_RESOLVER_FILES:
            self._resolver, self._served, self._repository.loaded = None, 0, 0
            gc.collect()
        if self._resolver is None:
            frameworks = [each for pickled in self._frameworks for each in _unpickled(pickled)]
            self._resolver = Resolver(self._repository, frameworks)
        return self._resolver


@functools.lru_cache(maxsize=32)
def _unpickled(frameworks: bytes) -> list[Framework]:
    loaded: list[Framework] = pickle.loads(frameworks)
    return loaded


def _failure(cause: str) -> Rows:
    return Rows(problems=[f"its uses are not resolved: {cause}"])
