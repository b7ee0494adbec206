"""Runs the resolver over files, in workers, which ask the ledger for what they need as they go.

The resolver's results do not depend on what it resolved before, so files are shared out freely.
"""

import functools
import gc
import threading
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from codegraph import limits
from codegraph.indexing.languages import Languages, describe, extension_of
from codegraph.indexing.process import Job, portable
from codegraph.indexing.worker import Allowance, ask
from codegraph.indexing.workers import Death, Workers, batched
from codegraph.plugin.facts import Declarations, Uses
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
    """A file to resolve, with its encoded uses, or to link, with its encoded open sites."""

    path: str
    data: bytes
    is_link: bool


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
        session = portable(_Session(_Repository(keys, languages.table(configs), configs)), languages)
        self._job = Job(session, Allowance(limits.MAX_RESOLUTION_SECONDS), self._answer)
        self._lock = threading.Lock()

    def resolve(self, paths: Collection[str]) -> Iterator[tuple[str, Rows]]:
        """Each file's rows."""
        uses = ((path, self._ledger.facts_part(self._keys[path], "uses")) for path in sorted(paths))
        return self._run(_Task(path, data, is_link=False) for path, data in uses)

    def link(self, open_sites: Mapping[str, bytes]) -> Iterator[tuple[str, Rows]]:
        """The rows that flows add to each file. All flows must be in the ledger."""
        return self._run(_Task(path, data, is_link=True) for path, data in open_sites.items())

    def _run(self, tasks: Iterable[_Task]) -> Iterator[tuple[str, Rows]]:
        for task, result in self._workers.map(self._job, batched(tasks, lambda task: len(task.data))):
            failed = isinstance(result, Death)
            yield task.path, _failure(f"the resolver {result.cause}") if failed else _decode_rows(result)

    def _answer(self, topic: str, subject: Any) -> object:
        with self._lock:
            if topic == "declarations":
                return self._ledger.facts_part(subject, topic)
            return self._ledger.published(subject) if topic == "published" else self._ledger.flows(subject)


class _Repository:
    """The `Repository` that a worker's resolver reads. `loaded` counts the bytes that it has fetched."""

    def __init__(
        self, keys: Mapping[str, int], languages: Mapping[str, Language], configs: Mapping[str, Any]
    ) -> None:
        self._keys, self._languages, self._configs = keys, languages, configs
        self.loaded = 0
        self._published = _Table("published")

    def has_file(self, path: str) -> bool:
        return path in self._keys

    def declarations(self, path: str) -> Declarations:
        declarations, size = _fetch_declarations(self._keys[path])
        self.loaded += size
        return declarations

    def publishers(self, key: str) -> Sequence[str]:
        return self._published.get(symbol_key(key))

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
            self._is_whole = len(self._values) >= limits.MAX_SINGLE_QUESTIONS
            self._values[key] = ()
            self._values.update(ask(self._topic, None if self._is_whole else key))
        return self._values.get(key, ())


class _Session:
    """A worker's resolver. It is replaced when it has grown large, or failed and may be left half way."""

    def __init__(self, repository: _Repository) -> None:
        self._repository = repository
        self._resolver: Resolver | None = None
        self._served = 0
        self._flows = _Table("flows").get

    def __call__(self, task: _Task) -> bytes:
        try:
            return msgspec.msgpack.encode(resolution_rows(self._resolution(task)))
        except Exception as error:
            self._resolver = None
            return msgspec.msgpack.encode(_failure(describe(error)))

    def _resolution(self, task: _Task) -> Resolution:
        from codegraph.resolve import Resolver

        # Nearly all that a resolver allocates it remembers, so collections would only take time.
        gc.disable()
        self._served += 1
        if self._repository.loaded > limits.MAX_RESOLVER_BYTES and self._served > limits.MIN_RESOLVER_FILES:
            self._resolver, self._served, self._repository.loaded = None, 0, 0
            gc.collect()
        self._resolver = self._resolver or Resolver(self._repository)
        if task.is_link:
            return self._resolver.link(task.path, _decode_open_sites(task.data), self._flows)
        return self._resolver.resolve(task.path, _decode_uses(task.data))


def _failure(cause: str) -> Rows:
    return Rows(problem=f"its uses are not resolved: {cause}")
