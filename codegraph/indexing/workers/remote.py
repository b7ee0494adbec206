"""Runs jobs on the hosts of an executor. It relies on `submit` alone, which all executors share.

A job may need tables that are too large to send with every batch. A batch first goes without them. A
host that lacks one says so, gets the batch again with the table, and keeps that for the batches to come.
A question that no table answers likewise comes back, and its answer goes with every batch from then on.
"""

import functools
import hashlib
import os
import platform
import threading
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from codegraph.errors import CodegraphError, WorkerError
from codegraph.indexing.workers.client import Job
from codegraph.indexing.workers.pool import Item, Workers
from codegraph.limits import MAX_HOSTED_TABLES, QUEUED_BATCHES

_hosted: dict[bytes, dict[str, Any]] = {}
"""On a host: the latest tables, by digest."""


class SharedTable(NamedTuple):
    """Answers to what workers ask, by topic: one for the whole topic, or one for each subject."""

    digest: bytes
    data: bytes

    @staticmethod
    def of(answers: Mapping[str, object]) -> "SharedTable":
        """The form in which it travels."""
        data = zlib.compress(msgspec.msgpack.encode(answers), 1)
        return SharedTable(hashlib.blake2b(data, digest_size=16).digest(), data)


class _Reply(NamedTuple):
    """What one thread of one host gave for a batch, unless it `lacks` tables or has a `question`."""

    thread: tuple[str, int, int]
    results: Sequence[Any] = ()
    lacks: Sequence[bytes] = ()
    question: tuple[str, object] | None = None


class _Unanswered(Exception):
    """Ends a batch that asks what its host does not know."""


def map_on(
    executor: Executor, job: Job, batches: Iterable[list[Item]], tables: Sequence[SharedTable] = ()
) -> Iterator[tuple[Item, Any]]:
    """`Workers.map` on an executor. More batches are kept in flight as more of its threads reply."""
    answer, job, waiting = job.answer, job._replace(answer=None), iter(batches)
    answered: dict[tuple[str, object], object] = {}
    running: dict[Future[_Reply], tuple[list[Item], list[bytes]]] = {}
    threads: set[object] = set()

    def submit(batch: list[Item], enclosed: list[bytes]) -> None:
        parts = {table.digest: table.data if table.digest in enclosed else None for table in tables}
        running[executor.submit(_run_on_host, job, batch, parts, [*answered.items()])] = batch, enclosed

    def fill() -> None:
        for batch in islice(waiting, QUEUED_BATCHES * (len(threads) + 1) - len(running)):
            submit(batch, [])

    try:
        fill()
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                (batch, enclosed), reply = running.pop(future), future.result()
                threads.add(reply.thread)
                if reply.question and answer:
                    answered[reply.question] = answer(*reply.question)
                if not reply.results:
                    submit(batch, [*enclosed, *reply.lacks])
                fill()
                if reply.results:
                    yield from zip(batch, reply.results, strict=True)
    except (CodegraphError, msgspec.DecodeError):
        raise
    except Exception as error:
        raise WorkerError(f"The executor could not run a job: {type(error).__name__}: {error}") from error
    finally:
        for future in running:
            future.cancel()


def _run_on_host(
    job: Job,
    items: Sequence[Any],
    parts: Mapping[bytes, bytes | None],
    answered: Iterable[tuple[Any, object]],
) -> _Reply:
    """It too works in a subprocess, so no file can kill the executor's host."""
    thread = platform.node(), os.getpid(), threading.get_ident()
    tables = {digest: _hosted_table(digest, data) for digest, data in parts.items()}
    if lacks := [digest for digest, table in tables.items() if not table]:
        return _Reply(thread, lacks=lacks)
    answers = {topic: answer for table in tables.values() for topic, answer in table.items()}
    job = job._replace(answer=functools.partial(_answer, answers | dict(answered)))
    with Workers(1, keeps_job=True) as workers:
        try:
            return _Reply(thread, workers.run(job, items))
        except _Unanswered as error:
            return _Reply(thread, question=error.args)


def _hosted_table(digest: bytes, data: bytes | None) -> dict[str, Any]:
    table = _hosted.get(digest, {})
    if data and not table:
        table = _hosted[digest] = msgspec.msgpack.decode(zlib.decompress(data))
        for old in list(_hosted)[:-MAX_HOSTED_TABLES]:
            _hosted.pop(old, None)
    return table


def _answer(answers: Mapping[Any, Any], topic: str, subject: object) -> object:
    if (topic, subject) in answers:
        return answers[topic, subject]
    if topic not in answers:
        raise _Unanswered(topic, subject)
    whole = answers[topic]
    return whole if subject is None or isinstance(whole, bytes) else whole[subject]
