"""Extraction: bytes to encoded facts, in worker processes. Whatever a file does costs that file alone."""

import functools
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import msgspec

from codegraph import limits
from codegraph.ids import symbol_key
from codegraph.indexing.files.text import decode
from codegraph.indexing.plugins.hooks import describe, describe_with_traceback
from codegraph.indexing.workers.child import Budget
from codegraph.indexing.workers.client import Failure, Job, portable
from codegraph.indexing.workers.pool import Workers, batched
from codegraph.indexing.workers.remote import map_on
from codegraph.plugin.language import Language
from codegraph.plugin.regions import Host, MalformedFile, extract_hosted
from codegraph.store.ledger import Facts
from codegraph.store.writes import symbol_rows

_encode = msgspec.msgpack.encode
_WHITESPACE_ESCAPE = re.compile(r"\\[\\nrt]")
"""Its letter would run into the next word."""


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
) -> Iterator[tuple[str, Facts | Failure]]:
    """The path and facts of each source, in no set order. A `Failure` is one that is not the file's doing."""
    used = {source.language: languages[source.language] for source in sources}
    memory = min(workers.memory or limits.MAX_EXTRACTION_BYTES, limits.MAX_EXTRACTION_BYTES)
    budget = Budget(limits.MAX_FILE_SECONDS, memory)
    names = {source.host for source in sources}
    used_hosts = {host.name: host for host in hosts if host.name in names}
    plugins = [*used.values(), *used_hosts.values()]
    job = Job(portable(functools.partial(extract, used, used_hosts), plugins), budget)

    def run(files: Sequence[SourceFile]) -> Iterator[tuple[SourceFile, Facts | Failure]]:
        return (
            map_on(executor, job, batched(files)) if executor else workers.map(job, files, lambda file: file)
        )

    pending = {source.path: source for source in sources}
    working: set[str] = set()
    while pending:
        for source, result in run([*pending.values()]):
            if isinstance(result, Failure) and source.language not in working:
                # If an empty file fails too, no file is to blame, and the others need not be tried.
                empty = source._replace(path=f"<empty>{posixpath.splitext(source.path)[1]}", data=b"")
                ((_, probe),) = run([empty])
                if isinstance(probe, Failure):
                    failure = Failure(
                        f"the {source.language} plugin cannot run here: it {probe.cause}", False
                    )
                    hopeless = [path for path in pending if pending[path].language == source.language]
                    yield from ((pending.pop(path).path, failure) for path in hopeless)
                    break
                working.add(source.language)
            yield pending.pop(source.path).path, _blamed(result, memory)


def _blamed(result: Facts | Failure, memory: int) -> Facts | Failure:
    """A failure becomes the file's facts if it would fail anywhere, and not just under `worker_memory`."""
    if not isinstance(result, Failure):
        return result
    cause = f"the parser {result.cause}"
    if memory < limits.MAX_EXTRACTION_BYTES and "memory" in cause:
        return Failure(f"{cause}; worker_memory allows it {memory // 2**20} MiB", lasting=False)
    return _failure(cause) if result.lasting else Failure(cause, lasting=False)


def extract(
    languages: Mapping[str, Language], hosts: Mapping[str, Host], source: SourceFile
) -> Facts | Failure:
    """One file's facts, or the reason why it has none."""
    language, host = languages[source.language], hosts.get(source.host)
    text = decode(source.data, None if host else language)
    if "\0" in text and 10 * (text.count("\0") + text.count("\ufffd")) > len(text):
        return _failure("a binary file, or UTF-16 without a byte-order mark")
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
            _encode(_by_line(facts.strings)),
        )
    except RecursionError:
        return _failure(
            f"nested more deeply than the limit of {limits.RESOLVER_STACK_FRAMES:,} frames allows"
        )
    except MemoryError:
        raise
    except MalformedFile as error:
        return _failure(str(error))
    except (ImportError, OSError) as error:
        # Extraction reads no disk, so this is the installation's doing, such as a grammar that does not load.
        return Failure(f"failed: {describe(error)}", lasting=False)
    except Exception as error:
        return _failure(
            f"the {source.host or source.language} plugin failed: {describe_with_traceback(error)}"
        )


def _by_line(strings: list[tuple[int, str]]) -> str:
    """A text that has each string on its own line of the file, and nothing else."""
    lines = [""] * max(strings, default=(0,))[0]
    for line, text in strings:
        lines[line - 1] += f" {text}"
    return _WHITESPACE_ESCAPE.sub(" ", "\n".join(lines))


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
