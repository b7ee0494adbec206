"""Build constraints: which of several files that declare one name a given file is compiled with.

The answer depends on the files and on the `build_tags` setting, never on the machine.
"""

import functools
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

from codegraph.plugin import Candidate

Build = frozenset[str]
"""The tags that one build sets: a system, an architecture, a compiler and any others."""

# The first of each is the default.
_UNIX = (
    *("linux", "darwin", "freebsd", "netbsd", "openbsd", "dragonfly", "solaris", "illumos", "aix"),
    *("android", "ios", "hurd"),
)
_SYSTEMS = (*_UNIX, "windows", "plan9", "js", "wasip1", "zos", "nacl")
_ARCHITECTURES = (
    *("amd64", "arm64", "386", "arm", "loong64", "mips", "mipsle", "mips64", "mips64le", "ppc", "ppc64"),
    *("ppc64le", "riscv64", "s390", "s390x", "sparc64", "wasm", "amd64p32"),
)
_COMPILERS = ("gc", "gccgo")
_CHOICES = (_SYSTEMS, _ARCHITECTURES, _COMPILERS)
_DERIVED_FROM = {"linux": {"android"}, "darwin": {"ios"}, "solaris": {"illumos"}, "unix": set(_UNIX)}

_MAX_BUILDS = 4096
"""Builds tried for one constraint. Their number doubles with each tag; real ones need a few dozen."""

_TAG = re.compile(r"[\w.]+")
_TOKEN = re.compile(r"[\w.]+|&&|\|\||[!()]")


def choose(
    importer: Candidate, candidates: Sequence[Candidate], build: Build
) -> tuple[list[Candidate], list[Candidate]]:
    """The candidates in the importer's build nearest to `build`, and those in its other builds."""
    home = _nearest(importer.tags, build) or build
    builds = [(file, _nearest(importer.tags + file.tags, home)) for file in candidates]
    possible = [(file, shared) for file, shared in builds if shared]
    if not possible:
        return [], []
    best = min((shared for _, shared in possible), key=lambda shared: len(shared ^ home))
    exact = [file for file, _ in possible if _holds(file.tags, best)]
    return exact, [file for file, _ in possible if file not in exact]


def build_for(build_tags: str | Iterable[str]) -> Build:
    """The build that a setting asks for. It is linux/amd64 with no cgo, unless the tags say otherwise."""
    words = _TAG.findall(build_tags) if isinstance(build_tags, str) else build_tags
    tags = {tag for tag in words if not tag.startswith("go1.")}
    return frozenset(tags.union(choices[0] for choices in _CHOICES if tags.isdisjoint(choices)))


def constraints_of(path: str, header: Sequence[str]) -> tuple[str, ...]:
    """The conditions that a file's name and the comments above its package clause set."""
    modern = [line.removeprefix("//go:build").strip() for line in header if line.startswith("//go:build")]
    legacy = [
        " || ".join(option.replace(",", " && ") for option in line.split("+build")[1].split())
        for line in header
        if re.match(r"//\s*\+build\s", line)
    ]
    name = path.rpartition("/")[2]
    suffixes = name.partition(".")[0].removesuffix("_test").split("_")[1:]
    named = [suffixes.pop() for tags in (_ARCHITECTURES, _SYSTEMS) if suffixes and suffixes[-1] in tags]
    return (*(modern or legacy), *named, *(["ignore"] if name.startswith(("_", ".")) else []))


def custom_tags(conditions: tuple[str, ...], build: Build) -> frozenset[str]:
    """The tags that `-tags` must give for the conditions to hold, in the build nearest to `build`."""
    tags = (_nearest(conditions, build) or build).difference(*_CHOICES)
    return frozenset(tag for tag in tags if not tag.startswith("go1."))


@functools.lru_cache(maxsize=4096)
def _nearest(conditions: tuple[str, ...], start: Build) -> Build | None:
    """The build that meets the conditions and differs least from `start`."""
    builds = itertools.islice(_variations(start, _TAG.findall(" ".join(conditions))), _MAX_BUILDS)
    return next((build for build in builds if _holds(conditions, build)), None)


def _variations(start: Build, mentioned: list[str]) -> Iterator[Build]:
    """Builds that differ from `start` in what the mentioned tags can tell, fewest changes first."""
    free = sorted(set(mentioned).difference(*_CHOICES, ["unix"]))
    swaps = []
    for choices in _CHOICES:
        current = start.intersection(choices)
        named = [tag for tag in choices if tag in mentioned]
        others = [tag for tag in choices if tag not in mentioned and tag not in current]
        wanted = [*named, *others[:1], *others[-1:]] if named or "unix" in mentioned else []
        swaps.append([frozenset(), *(current | {tag} for tag in wanted if tag not in current)])
    for count in range(len(free) + 1):
        for flipped in itertools.combinations(free, count):
            for swapped in itertools.product(*swaps):
                yield start.symmetric_difference(itertools.chain(flipped, *swapped))


def _holds(conditions: tuple[str, ...], build: Build) -> bool:
    return all(_any_of(_TOKEN.findall(condition)[::-1], build) for condition in conditions)


def _any_of(tokens: list[str], build: Build) -> bool:
    """Evaluate and consume an expression, whose tokens are reversed, up to its closing parenthesis."""
    earlier, current, negated = False, True, False
    while tokens and (token := tokens.pop()) != ")":
        if token == "!":
            negated = not negated
        elif token == "||":
            earlier, current = earlier or current, True
        elif token != "&&":
            value = _any_of(tokens, build) if token == "(" else _is_set(token, build)
            current, negated = current and value != negated, False
    return earlier or current


def _is_set(tag: str, build: Build) -> bool:
    if tag.startswith("go1."):
        # Every release tag holds, so a build lists those that it goes without.
        return tag not in build
    return tag in build or not build.isdisjoint(_DERIVED_FROM.get(tag, ()))
