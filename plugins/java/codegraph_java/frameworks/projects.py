"""Each Maven or Gradle project stands for one application. Its tests have one of their own."""

import posixpath
import re
from collections.abc import Callable
from functools import cache, partial

from codegraph.plugin import Framework, UrlRules, Use, urls
from codegraph.plugin.findings import Datum
from codegraph_java.modules import POM, Build, read_manifest

SPRING_URLS = UrlRules({r"/\*\*": urls.optional(f"/{urls.REST}"), **urls.BRACES, r"\*": urls.PARAMETER})

spring_framework = partial(Framework, "spring", "java", urls=SPRING_URLS)
"""Makes one part of the description of Spring."""

_read_pom, _read_gradle = partial(read_manifest, POM), partial(read_manifest, "build.gradle")


def source_root(path: str) -> str:
    """The folder `src/main`, `src/test` or the like that holds a file."""
    return "".join(re.findall(r"^(?:.*/)?src/[^/]*", path))


def application(use: Use, kind: str = "spring") -> Datum:
    """The router of the use's project."""
    return Datum((f"{source_root(use.file)}#{kind}",))


def libraries(use: Use, kind: str = "spring") -> list[Datum]:
    """The routers of the other projects that the use's project depends on."""
    manifests = dict(use.read(POM, _read_pom))
    for path, project in use.read("build.{gradle,gradle.kts}", _read_gradle).items():
        manifests[path] = {**project, "name": posixpath.basename(posixpath.dirname(path))}
    return [
        Datum((f"{posixpath.join(each, 'src/main')}#{kind}",))
        for each in Build(manifests).needed_by(use.file)
    ]


def builds_with(use: Use, *words: str) -> bool:
    """Whether any build file of the repository mentions one of these words."""
    return any(use.read("{pom.xml,*.gradle,*.gradle.kts,*.versions.toml}", _finder(words)).values())


@cache
def _finder(words: tuple[str, ...]) -> Callable[[str], bool]:
    return lambda text: any(word in text for word in words)
