"""Lowers one Kotlin file to facts. A file with syntax errors gives what can still be read."""

import posixpath
import re

from codegraph.plugin import FileFacts, extension_name, part, parts
from codegraph.plugin.terms import Module, Type
from codegraph_java.modules import TEST_TAG
from codegraph_java.names import method_name, type_name

# Importing these modules registers their handlers.
from codegraph_kotlin.frontend import (  # noqa: F401
    calls,
    classes,
    control,
    expressions,
    functions,
    imports,
    modifiers,
    operators,
    properties,
)
from codegraph_kotlin.frontend.lowering import Lowering
from codegraph_kotlin.frontend.parsing import parse_kotlin
from codegraph_kotlin.modules import DEFAULT_IMPORTS, PRELUDE

_TEST_FOLDER = re.compile(r"(^|/)(tests?|src/(it|test[A-Z\d-][^/]*|[^/]+(Test|-test)s?))/")
_FILE_NAME = re.compile(rb'(?m)^@file:\s*(?:kotlin\.jvm\.)?JvmName\((?:name = )?"([^"]+)"')
_UNDECLARED = re.compile(r"(?m)^// also: (.*)")


def extract(path: str, source: bytes) -> FileFacts:
    """The facts of one file or stub."""
    parsed = parse_kotlin(source)
    header = part(parsed.root, "package_header")
    names = parts(header and part(header, "qualified_identifier"))
    package = ".".join(source[each.start_byte : each.end_byte].decode().strip("`") for each in names)
    stem = posixpath.basename(path).partition(".")[0]
    is_test = _in_test_root(path, package)
    b = Lowering(path, source, parsed, package=package, module=package or stem, is_test=is_test)
    b.problems += parsed.problems
    b.tags = (TEST_TAG,) if is_test else ()
    b.module_scope.fallbacks += [b.add(Module(each)) for each in DEFAULT_IMPORTS]
    classes.lower_body(b, parts(parsed.root))
    modifiers.lower_unclaimed(b)
    if b.is_stub:
        _list_names(b)
    else:
        b.siblings.fallbacks.append(b.add(Module(package)))
        b.join_package(package)
        _share_facade(b, stem)
    return b.finish()


def _in_test_root(path: str, package: str) -> bool:
    """Only the folders above the package count: `src/main/kotlin/org/acme/test` is production code."""
    root = f"{posixpath.dirname(path)}/".removesuffix(f"{package.replace('.', '/')}/" if package else "")
    return bool(_TEST_FOLDER.search(re.split(r"src/(?:main|\w+Main)/", root)[-1]))


def _share_facade(b: Lowering, stem: str) -> None:
    """Java sees the top-level functions and properties of `util.kt` as static members of `UtilKt`."""
    facade, named = b.owners[0].facade, _FILE_NAME.search(b.source)
    name = named[1].decode() if named else re.sub(r"\W", "_", stem[:1].upper() + stem[1:]) + "Kt"
    if facade and facade.bindings:
        shared = b.declaration(Type("", facade.ref))
        b.share(b.package, name, shared)
        b.share(b.package, type_name(name), shared)


def _list_names(b: Lowering) -> None:
    """A stub that lists its other names in `// also:` comments offers no more than those to an import."""
    listed = " ".join(_UNDECLARED.findall(b.source.decode())).split()
    spelled = [each for name in listed for each in (name, type_name(name), method_name(name))]
    if b.package == PRELUDE:
        b.exports.fallbacks.append(b.add(Module("java.lang")))
    if b.package in DEFAULT_IMPORTS:
        b.exports.public = (*b.exports.bindings, *spelled, *map(extension_name, spelled))
