"""Resolution as a worker sees it. What it fetches is named by content, so it keeps that between edits."""

import functools
import gc
import os
import pickle
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from codegraph import limits
from codegraph.ids import symbol_key
from codegraph.indexing.plugins.hooks import describe
from codegraph.indexing.plugins.languages import extension_of
from codegraph.indexing.workers.child import ask, collect_garbage
from codegraph.indexing.workers.client import Failure
from codegraph.plugin.facts import Declarations, Uses
from codegraph.plugin.findings import Finding
from codegraph.plugin.framework import Framework
from codegraph.plugin.language import Language
from codegraph.resolve.engine.records import OpenSite, Resolution
from codegraph.store.writes import resolution_rows

if TYPE_CHECKING:
    from codegraph.frameworks.resolver import FrameworkResolver

decode_declarations = msgspec.msgpack.Decoder(Declarations).decode
decode_uses = msgspec.msgpack.Decoder(Uses).decode
_decode_open_sites = msgspec.msgpack.Decoder(list[OpenSite]).decode
_decode_finding = msgspec.msgpack.Decoder(Finding).decode
_last_fact_keys: dict[int | None, dict[str, int]] = {}


class Task(NamedTuple):
    """A method of the resolver to run on a file's encoded uses or, for `link`, its encoded open sites.

    The file's own `declarations` come along where they are sure to be needed, which saves asking for them.
    """

    method: str
    path: str
    data: bytes
    declarations: bytes = b""
    arguments: tuple[object, ...] = ()


class FactKeys(NamedTuple):
    """Stands for the key of each file's facts: their `digest`, and what changed since the one `before`."""

    digest: int
    before: int | None = None
    gone: Sequence[str] = ()
    new: Sequence[tuple[str, int]] = ()

    def table(self) -> dict[str, int]:
        """The table itself. A worker that saw the last edit need not fetch it."""
        keys = _last_fact_keys.pop(self.digest, None)
        if keys is None and (keys := _last_fact_keys.pop(self.before, None)) is not None:
            for path in self.gone:
                del keys[path]
            keys.update(self.new)
        _last_fact_keys.clear()
        _last_fact_keys[self.digest] = ask("extracted", None) if keys is None else keys
        return _last_fact_keys[self.digest]


class WorkerRepository:
    """What a worker's resolver reads. `loaded` counts the bytes of declarations that it has given."""

    def __init__(
        self,
        fact_keys: FactKeys,
        published: int,
        languages: Mapping[str, Language],
        configs: Mapping[str, Any],
    ) -> None:
        self._fact_keys, self._languages, self._configs = fact_keys, languages, configs
        self.loaded = 0
        self.task: Task | None = None
        self._published = published

    @functools.cached_property
    def _keys(self) -> Mapping[str, int]:
        return self._fact_keys.table()

    def has_file(self, path: str) -> bool:
        return path in self._keys

    def declarations(self, path: str) -> Declarations:
        if self.task and self.task.path == path and self.task.declarations:
            declarations, size = decode_declarations(self.task.declarations), len(self.task.declarations)
        else:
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
            answer = msgspec.msgpack.decode(ask(self._topic, None if is_time else key))
            self._values |= answer or {key: ()}
            # A parent that has the whole table at hand sends that unasked.
            self._is_whole = is_time or bool(answer.keys() - {key})
        return self._values.get(key, ())


@functools.lru_cache(maxsize=1)
def _published_table(digest: int) -> _Table:
    """It holds from one refresh to the next, as long as its digest does."""
    return _Table("published")


class Session:
    """A worker's resolver. It is replaced when it has grown large, or failed and may be left half way."""

    def __init__(self, repository: WorkerRepository, frameworks: Sequence[bytes], memory: int | None) -> None:
        self._repository, self._frameworks = repository, frameworks
        self._most_bytes, self._least_files = limits.MAX_RESOLVER_BYTES, limits.MIN_RESOLVER_FILES
        if (
            memory
            and (most := (memory - limits.IDLE_WORKER_BYTES) // limits.RESOLVER_GROWTH) < self._most_bytes
        ):
            self._most_bytes, self._least_files = most, 0
        # A worker goes on with a job whose pickle it has seen, so no two sessions may be alike.
        self._identity = os.urandom(8)
        self._resolver: FrameworkResolver | None = None
        self._served = 0
        self._flows = _Table("flows").get

    def __call__(self, task: Task) -> object:
        try:
            resolver, self._repository.task = self._ready(), task
            if task.method == "link":
                answer = resolver.link(task.path, _decode_open_sites(task.data), self._flows)
            else:
                answer = getattr(resolver, task.method)(task.path, decode_uses(task.data), *task.arguments)
            if isinstance(answer, Resolution):
                answer.read_groups = resolver.read_groups(answer.reads)
            if task.method not in ("resolve", "link"):
                return answer
            _drop_bad_findings(answer)
            return msgspec.msgpack.encode(resolution_rows(task.path, answer))
        except Exception as error:
            self._resolver = None
            return Failure(f"failed: {describe(error)}")

    def _ready(self) -> "FrameworkResolver":
        from codegraph.frameworks.resolver import FrameworkResolver

        # Nearly all that a resolver allocates it remembers, so collections would only take time.
        gc.disable()
        self._served += 1
        if self._repository.loaded > self._most_bytes and self._served > self._least_files:
            self._resolver, self._served, self._repository.loaded = None, 0, 0
            collect_garbage()
        if self._resolver is None:
            frameworks = [each for pickled in self._frameworks for each in _unpickled(pickled)]
            self._resolver = FrameworkResolver(
                self._repository, frameworks, functools.partial(ask, "resources")
            )
        return self._resolver


def _drop_bad_findings(resolution: Resolution) -> None:
    """A rule may yield anything. What could not be read back would look like damage to the whole index."""
    kept = []
    for finding in resolution.findings:
        try:
            kept.append(_decode_finding(msgspec.msgpack.encode(finding)))
        except (msgspec.MsgspecError, TypeError, ValueError, OverflowError) as error:
            claim = type(finding.claim).__name__
            resolution.problems.append(
                f"the {finding.framework} rule at line {finding.line} gave a bad {claim}: {describe(error)}"
            )
    resolution.findings = kept


@functools.lru_cache(maxsize=32)
def _unpickled(frameworks: bytes) -> list[Framework]:
    loaded: list[Framework] = pickle.loads(frameworks)
    return loaded
