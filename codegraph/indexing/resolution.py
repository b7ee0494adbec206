"""Runs the resolver over files: in this process if they are few, and otherwise in workers.

The resolver's results do not depend on what it resolved before, so both give the same rows.
"""

import functools
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack

import msgspec

from codegraph import limits
from codegraph.indexing.languages import Languages, describe
from codegraph.indexing.repository import StoredRepository
from codegraph.indexing.workers import Death, Workers, batched, portable
from codegraph.plugin.facts import Uses
from codegraph.resolve import Resolver
from codegraph.resolve.records import OpenSite, Repository, Resolution
from codegraph.store.writes import Rows, resolution_rows

Job = tuple[str, bytes]
"""A path, with its encoded uses or open sites."""

_decode_uses = msgspec.msgpack.Decoder(Uses).decode
_decode_open_sites = msgspec.msgpack.Decoder(list[OpenSite]).decode
_decode_rows = msgspec.msgpack.Decoder(Rows).decode


class Resolvers(ExitStack):
    """Resolves, then links, against one state of the repository. Workers keep what they learn between."""

    def __init__(self, repository: StoredRepository, languages: Languages, workers: int) -> None:
        super().__init__()
        self._repository, self._languages, self._count = repository, languages, workers
        self._ledger = repository.ledger
        self._local = _Session(repository)
        self._workers: Workers | None = None

    def resolve(self, paths: Collection[str]) -> Iterator[tuple[str, Rows]]:
        """Each file's rows."""
        keys = self._repository.keys
        size = sum(self._ledger.facts_size(keys[path]) for path in paths)
        if size > limits.MAX_LOCAL_RESOLUTION_BYTES:
            context = portable(_Session(self._repository.snapshot()), self._languages)
            self._workers = self.enter_context(Workers(context, self._count))
        jobs = ((path, self._ledger.facts_part(keys[path], "uses")) for path in sorted(paths))
        return self._run(_resolve, jobs, limits.BATCH_BYTES)

    def link(self, open_sites: Mapping[str, bytes]) -> Iterator[tuple[str, Rows]]:
        """The rows that flows add to each file. All flows must be in the ledger."""
        flows = (
            defaultdict(list, self._ledger.all_flows()).__getitem__ if self._workers else self._ledger.flows
        )
        # Every batch carries all the flows, so each worker gets just one.
        share = sum(map(len, open_sites.values())) // self._count + 1
        return self._run(functools.partial(_link, flows), open_sites.items(), share)

    def _run(
        self, function: Callable[["_Session", Job], bytes], jobs: Iterable[Job], batch_bytes: int
    ) -> Iterator[tuple[str, Rows]]:
        results: Iterable[tuple[Job, bytes | Death]]
        if self._workers:
            results = self._workers.map(function, batched(jobs, lambda job: len(job[1]), batch_bytes))
        else:
            results = ((job, function(self._local, job)) for job in jobs)
        for (path, _), result in results:
            yield (
                path,
                _failure(f"the resolver {result.cause}")
                if isinstance(result, Death)
                else _decode_rows(result),
            )


class _Session:
    """A resolver, made on first use and again after a failure that may have left it half way."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._resolver: Resolver | None = None

    def rows(self, work: Callable[[Resolver], Resolution]) -> bytes:
        self._resolver = self._resolver or Resolver(self._repository)
        try:
            return msgspec.msgpack.encode(resolution_rows(work(self._resolver)))
        except (sqlite3.Error, msgspec.DecodeError):
            raise
        except Exception as error:
            self._resolver = None
            return msgspec.msgpack.encode(_failure(describe(error)))


def _resolve(session: _Session, job: Job) -> bytes:
    path, uses = job
    return session.rows(lambda resolver: resolver.resolve(path, _decode_uses(uses)))


def _link(flows: Callable[[str], Sequence[str]], session: _Session, job: Job) -> bytes:
    path, sites = job
    return session.rows(lambda resolver: resolver.link(path, _decode_open_sites(sites), flows))


def _failure(cause: str) -> Rows:
    return Rows(problem=f"its uses are not resolved: {cause}")
