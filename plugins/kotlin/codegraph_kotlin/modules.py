"""Where a package's name leads, and which of the files that declare one name a file can see."""

import re
from collections.abc import Callable, Sequence

from codegraph.plugin import Candidate, File, Layout, Location
from codegraph_java import modules as java

STUBS = "<kotlin>"
PRELUDE = "kotlin"
DEFAULT_IMPORTS = tuple(
    PRELUDE + each
    for each in (
        "",
        ".collections",
        ".sequences",
        ".text",
        ".ranges",
        ".io",
        ".comparisons",
        ".jvm",
        ".annotation",
    )
)

_SOURCE_SET = re.compile(r"(?:^|/)(?:src/(\w+)(?:Main|Test)|(common|jvm|js|native))/")


def locate(package: str, layout: Layout) -> Location:
    """The repository's package of that name, or else a stub of Kotlin's or Java's, or else one outside."""
    stub = f"{STUBS}/{package}.kt"
    if layout.has_file(stub) and (package in DEFAULT_IMPORTS or not layout.has_package(package)):
        return File(stub)
    return java.locate(package, layout)


def visible(importer: Candidate, candidates: Sequence[Candidate], build: java.Build) -> list[Candidate]:
    """The files that are compiled with `importer`, or before it. Their functions overload each other.

    Each test narrows the candidates only if some pass it, since build scripts are not wholly read.
    """
    project, platform = build.project(importer.path), _platform(importer.path)
    projects = {project, *build.needed_by(importer.path)}
    tests: list[Callable[[Candidate], bool]] = [
        lambda each: build.project(each.path) in projects,
        lambda each: (
            java.TEST_TAG not in each.tags
            or (java.TEST_TAG in importer.tags and build.project(each.path) == project)
        ),
        lambda each: platform != "common" or _platform(each.path) == platform,
        lambda each: _platform(each.path) in (platform or "jvm", "common", ""),
    ]
    left = list(candidates)
    for test in tests:
        left = [each for each in left if test(each)] or left
    # A platform sees its `actual` class in place of the `expect` one.
    replaced = {
        tag.replace("actual ", "expect ") for each in left for tag in each.tags if tag.startswith("actual ")
    }
    return [each for each in left if replaced.isdisjoint(each.tags)] or left


def _platform(path: str) -> str:
    found = _SOURCE_SET.search(path)
    return found[1] or found[2] if found else ""
