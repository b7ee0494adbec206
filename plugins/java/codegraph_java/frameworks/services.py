"""Classes that are loaded by name: from service files, from Spring's lists, and by `Class.forName`."""

import re
from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, Use, under
from codegraph.plugin.findings import ById, Claim
from codegraph_java.frameworks.annotations import class_named
from codegraph_java.names import CONSTRUCTOR

_SERVICES = "**/META-INF/services/*"
_LISTS = "**/META-INF/{services/*,spring.factories,spring/*.imports}"


def _names(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[\w.$]+", re.sub(r"#.*", "", text)))


def _listed(use: Use) -> Iterator[Claim]:
    """Whoever loads a listed class may lie outside the repository, so its own file is taken to use it."""
    names = [name for listed in use.read(_LISTS, _names).values() for name in listed]
    stem = use.file.rpartition("/")[2].removesuffix(".java")
    for name in sorted({name for name in names if name.partition("$")[0].rpartition(".")[2] == stem}):
        if (type := class_named(use, name)).id.startswith(f"{use.file}::"):
            yield from _made(type)


def _load(use: Use) -> Iterator[Claim]:
    services = [each.qualified_name for given in use.arguments for each in given.classes]
    for path, names in use.read(_SERVICES, _names).items():
        if path.rpartition("/")[2].replace("$", ".") in services:
            yield from [claim for name in sorted(names) for claim in _made(class_named(use, name))]


def _for_name(use: Use) -> Iterator[Claim]:
    if (name := use.argument(0).text) and (type := class_named(use, name)).is_class:
        yield ById(type.id)


def _made(type: Expression) -> Iterator[Claim]:
    constructors = [each for each in type.field(CONSTRUCTOR).items if not each.parameters]
    yield from [ById(each.id, "instantiates") for each in (type, *constructors) if each.id]


SERVICES = Framework(
    "services",
    "java",
    rules={
        **under(["java.util.ServiceLoader"], {"load loadInstalled": _load}),
        **under(["java.lang"], {"Class.forName ClassLoader.loadClass": _for_name}),
    },
    conventions={"*.java": _listed},
)
