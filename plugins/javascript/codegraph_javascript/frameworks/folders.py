"""What the frameworks that route by folders share: finding the project, and reading its files' exports."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codegraph.plugin import Expression, Use, join_path, upwards, urls
from codegraph.plugin.findings import ById, Claim, Datum, Route, Router
from codegraph_javascript.frameworks import reading
from codegraph_javascript.manifests.data import json_object
from codegraph_javascript.manifests.packages import read_package

CODE = "{js,jsx,ts,tsx,mjs,mts}"
METHODS = tuple(verb.upper() for verb in reading.VERBS)
BRACKETS: urls.Syntax = {
    r"/\[\[\.\.\.[\w-]*\]\]": urls.optional(f"/{urls.REST}"),
    r"/\[\[[\w=-]*\]\]": urls.optional(f"/{urls.PARAMETER}"),
    r"\[\.\.\.[\w=-]*\]": urls.PARAMETER + urls.REST,
    r"\[[\w-]*=\w+\]": urls.CONSTRAINED,
    r"\[[\w-]*\]": urls.PARAMETER,
}
"""`[name]`, `[[optional]]`, `[name=matcher]` and `[...rest]`."""
_DEFINER = re.compile(r"^[^:]*\.(define\w+|eventHandler)$")
"""A library's function that only marks its argument as a handler."""


class Site(NamedTuple):
    """A project in the folder `home`, with the text of its configuration, seen from one of its files."""

    use: Use
    home: str
    configuration: str

    @property
    def file(self) -> str:
        """The file's path inside the project, without its extension."""
        return posixpath.splitext(self.use.file.removeprefix(f"{self.home}/"))[0]

    @property
    def router(self) -> Datum:
        """What holds all its routes."""
        return Datum((f"{self.home} site",))

    def setting(self, name: str) -> str:
        """A string or boolean that the configuration gives literally, or ""."""
        found = re.search(
            rf"""(?m)^[^/\n]*?\b{name}\s*:\s*(?:["'`]([^"'`$]*)["'`]|(true|false)\b)""", self.configuration
        )
        return found[1] or found[2] or "" if found else ""

    def module(self, path: str) -> Expression:
        """Another file of the project."""
        return module_at(self.use, join_path(self.home, path))

    def route(
        self,
        method: str,
        path: str,
        handler: Expression,
        before: Iterable[Expression] = (),
        *,
        base: str = "",
    ) -> Iterator[Claim]:
        """The route of an export, if there is one."""
        if handler:
            path = url_path(path)
            *wrappers, inner = exported_layers(handler, f"{method} {path}")
            middleware = [layer for each in before if each for layer in exported_layers(each, "middleware")]
            if handler.id not in ("", inner.actor):
                yield ById(handler.id)
            yield Router(self.router, (base,) * bool(base), root=True)
            yield Route(self.router, ((method,),), (path,), inner, (*middleware, *wrappers))


def url_path(folder: str) -> str:
    """A group in parentheses, or a slot such as `@modal`, is no part of the path."""
    return "/" + "/".join(
        each for each in folder.split("/") if each and not re.fullmatch(r"\(.*\)|@\w+", each)
    )


def module_at(use: Use, path: str) -> Expression:
    """The module at a path from the repository's root."""
    return use.module("./" + "../" * use.file.count("/") + path)


def used_exports(module: Expression, names: Iterable[str] | None = None) -> Iterator[Claim]:
    """Say that outside code uses these exports of a module, or all of them."""
    for name in module.fields if names is None else sorted(names):
        export = module.field(name)
        if "::" in (target := export.id or export.datum().actor):
            yield ById(target)


def site_of(use: Use, dependency: str, configuration: str) -> Site | None:
    """The project around a file: the nearest folder with the configuration, or a package that depends so."""
    packages = use.read("package.json", _dependencies)
    if not any(dependency in each for each in packages.values()):
        return None
    texts = {posixpath.dirname(path): text for path, text in use.read(configuration, str).items()}
    for folder in upwards(posixpath.dirname(use.file)):
        package = packages.get(join_path(folder, "package.json"))
        if folder in texts or dependency in (package or ()):
            return Site(use, folder, texts.get(folder, ""))
        if package is not None:
            break
    return None


def depends_on(use: Use, dependency: str) -> bool:
    """Whether a package around the file depends on another."""
    packages = use.read("package.json", _dependencies)
    return any(dependency in packages.get(join_path(each, "package.json"), ()) for each in upwards(use.file))


def exported_layers(function: Expression, label: str) -> list[Datum]:
    """As `reading.layers`. What a library makes, as in `GET = NextAuth(options)`, goes by its variable."""
    *wrappers, inner = reading.layers(function, label)
    is_own = function.is_function and not function.made_by
    if not (wrappers or is_own) and function.id:
        inner = Datum(inner.objects, actor=function.id)
    return [*[each for each in wrappers if not _DEFINER.search(each.actor)], inner]


def _dependencies(text: str) -> frozenset[str]:
    try:
        return frozenset(read_package(json_object(text))["dependencies"])
    except ValueError:
        return frozenset()  # The language has reported it.
