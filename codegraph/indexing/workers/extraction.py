"""Extraction: bytes to encoded facts, in worker processes. Whatever a file does costs that file alone."""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import msgspec

from codegraph import limits
from codegraph.ids import symbol_key
from codegraph.indexing.files.text import decode
from codegraph.indexing.plugins.hooks import describe
from codegraph.indexing.workers.child import Budget
from codegraph.indexing.workers.client import Job, portable
from codegraph.indexing.workers.pool import Failure, Workers, map_on
from codegraph.plugin.language import Language
from codegraph.plugin.regions import Host, extract_hosted
from codegraph.store.ledger import Facts
from codegraph.store.writes import symbol_rows

_encode = msgspec.msgpack.encode


class SourceFile(NamedTuple):
    """A file for the language of this name to extract. It carries its bytes, so workers need no disk."""

    language: str
    path: str
    data: bytes
    host: str = ""
    """The name of the host that hands its code to the language."""


def extract_all(
    sources: Sequence[SourceFile],
    languages: Mapping[str, Language],
    hosts: Iterable[Host],
    workers: Workers,
    executor: Executor | None,
) -> Iterator[tuple[str, Facts]]:
    """The path and facts of each source, in no set order."""
    used = {source.language: languages[source.language] for source in sources}
    budget = Budget(limits.MAX_FILE_SECONDS, limits.MAX_EXTRACTION_BYTES)
    names = {source.host for source in sources}
    used_hosts = {host.name: host for host in hosts if host.name in names}
    plugins = [*used.values(), *used_hosts.values()]
    job = Job(portable(functools.partial(extract, used, used_hosts), plugins), budget)
    results = map_on(executor, job, sources) if executor else workers.map(job, sources, lambda source: source)
    for source, result in results:
        yield source.path, _failure(f"the parser {result.cause}") if isinstance(result, Failure) else result


def extract(languages: Mapping[str, Language], hosts: Mapping[str, Host], source: SourceFile) -> Facts:
    """One file's facts, or the reason why it has none."""
    text = decode(source.data)
    if "\0" in text and 10 * (text.count("\0") + text.count("\ufffd")) > len(text):
        return _failure("a binary file, or UTF-16 without a byte-order mark")
    language, host = languages[source.language], hosts.get(source.host)
    if not host and _is_minified(source.path, text):
        return _failure("minified code")
    try:
        if host:
            facts = extract_hosted(host, language, source.path, text)
        else:
            facts = language.extract(source.path, text.encode())
        return Facts(
            _encode([*_encoding_problems(text, source.data), *facts.problems]),
            _encode([symbol_key(key) for key in facts.declarations.published]),
            _encode(facts.declarations),
            _encode(facts.uses),
            _encode(symbol_rows(source.path, facts.definitions)),
        )
    except RecursionError:
        return _failure(
            f"nested more deeply than the limit of {limits.RESOLVER_STACK_FRAMES:,} frames allows"
        )
    except MemoryError:
        # The worker ends, so that what this file left in its heap is not held against the next.
        raise
    except Exception as error:
        return _failure(f"the {source.host or source.language} plugin failed: {describe(error)}")


def _is_minified(path: str, text: str) -> bool:
    is_bundle = len(text) > limits.MINIFIED_CHARACTERS and text.count("(") > limits.MINIFIED_BRACKETS
    has_long_lines = len(text) > limits.MINIFIED_LINE * text.count("\n")
    return has_long_lines and (is_bundle or ".min." in path.rpartition("/")[2])


def _encoding_problems(text: str, data: bytes) -> list[str]:
    if "\ufffd" not in text or "\ufffd".encode() in data:
        return []
    line = text.count("\n", 0, text.index("\ufffd")) + 1
    return [f"bytes that are not UTF-8, first at line {line}, are read as \ufffd; save the file as UTF-8"]


def _failure(reason: str) -> Facts:
    return Facts(_encode([f"skipped: {reason}"]))
