"""Loads the plugins, and says which language takes which file.

A plugin that fails, or that clashes with an earlier one, gives a diagnostic and costs only itself.
"""

import copy
import fnmatch
import functools
import importlib.metadata
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from codegraph.errors import InvalidArgument
from codegraph.ids import is_stub
from codegraph.indexing.plugins.extras import optional_requirements
from codegraph.indexing.plugins.fingerprint import (
    core_fingerprint,
    digest_of,
    is_installed,
    language_fingerprint,
)
from codegraph.indexing.plugins.frameworks import Frameworks
from codegraph.indexing.plugins.hooks import HOOKS, describe, registered
from codegraph.indexing.settings import CORE_SETTINGS
from codegraph.model import Diagnostic
from codegraph.plugin.framework import Framework
from codegraph.plugin.language import API_VERSION, Language
from codegraph.plugin.regions import Host


class Languages:
    """The installed languages and those in `plugins`, which take the place of any with their name."""

    def __init__(self, plugins: Iterable[object] = ()) -> None:
        self.by_name: dict[str, Language] = {}
        self.fingerprints: dict[str, str] = {}
        self.problems: list[Diagnostic] = []
        self.stub_problems: dict[str, list[str]] = {}
        self.hosts: dict[str, Host] = {}
        """By extension. A host's files belong to its guest language."""
        self.installs: dict[str, tuple[str, ...]] = {}
        """By extension, the requirements to install so that an optional language reads such files."""
        self._by_extension: dict[str, Language] = {}
        self._stubs: dict[str, Mapping[str, bytes]] = {}
        self._stub_paths: dict[str, set[str]] = {}
        given = [each for plugin in plugins for each in _given(plugin)]
        for each in given:
            if isinstance(each, Language):
                self._add(each)
        hosts = [each for each in given if isinstance(each, Host)]
        taken, installed = {*self.by_name, *(host.name for host in hosts)}, {}
        for entry_point in _entry_points():
            try:
                plugin = entry_point.load()
                for language in registered(plugin, "register_languages"):
                    if language.name not in taken and not self._lacks_extra(language, entry_point):
                        (hosts.append if isinstance(language, Host) else self._add)(language)
                installed[entry_point.name] = plugin
            except Exception as error:
                self._report(f"the plugin {entry_point.name} failed to load: {describe(error)}")
        for host in hosts:
            self._add_host(host)
        for language in self:
            if language.space not in self.by_name:
                self._report(
                    f"{language.name} shares the modules of {language.space}, which is not installed"
                )
        self.frameworks = Frameworks(installed, [each for each in given if isinstance(each, Framework)])
        if not self.by_name:
            self._report("no language plugin is installed, so no file is indexed")
        self._any_manifest = _matcher(*[pattern for each in self for pattern in each.manifests])
        self._any_name = _matcher(*[pattern for each in self for pattern in each.file_names])
        self._scripts: dict[str, Language] = {}
        self.settings = {*CORE_SETTINGS, *(name for each in self for name in each.settings)}
        """The names of all the settings that something reads."""

    @property
    def version(self) -> str:
        """A digest of all the code that makes an index."""
        return digest_of(core_fingerprint(), self.fingerprints, self.frameworks.fingerprint)

    def with_scripts(self, scripts: Mapping[str, str]) -> "Languages":
        """The same, for a repository in which these files are of the languages with these names."""
        extended = copy.copy(self)
        extended._scripts = {path: self.by_name[name] for path, name in scripts.items()}
        return extended

    def __iter__(self) -> Iterator[Language]:
        return iter(self.by_name.values())

    def of_source(self, path: str) -> Language | None:
        """The language that extracts the file."""
        return self._scripts.get(path) or self._by_extension.get(extension_of(path))

    def of_name(self, name: str) -> Language | None:
        """The language that takes files of this name, whatever their extension."""
        if not self._any_name(name):
            return None
        return next(each for each in self if _matcher(*each.file_names)(name))

    def host_of(self, path: str) -> Host | None:
        """The host that hands the file's code to its language, if it is such a file."""
        host = self.hosts.get(extension_of(path))
        return host if host and bool(host.companion) == (path in self._scripts) else None

    def of_file(self, path: str) -> Language:
        """The language of an indexed source file or stub."""
        language = self.of_source(path)
        if is_stub(path) and (language is None or path not in self._all_stubs(language)):
            language = next((each for each in self if path in self._all_stubs(each)), None)
        if language is None:
            raise InvalidArgument(f"No language takes {path}.")
        return language

    def table(self, names: Iterable[str]) -> dict[str, Language]:
        """`of_file` as data, for these languages: each by its extensions, and by the paths of the rest."""
        used = [self.by_name[name] for name in names]
        stubs = {path: self.of_file(path) for language in used for path in self._all_stubs(language)}
        return {key: each for key, each in self._by_extension.items() if each in used} | stubs | self._scripts

    def used_by(self, paths: Iterable[str]) -> list[Language]:
        """The languages that have a source file among `paths`, and those whose module space they share."""
        found = {id(self.of_source(path)) for path in paths if not is_stub(path)}
        spaces = {language.space for language in self if id(language) in found}
        return [language for language in self if id(language) in found or language.name in spaces]

    def stubs(self, language: Language) -> Mapping[str, bytes]:
        """A language's stubs, read once."""
        if language.name not in self._stubs:
            try:
                self._stubs[language.name] = language.stubs()
            except Exception as error:
                self._stubs[language.name] = {}
                self.stub_problems[language.name] = [
                    f"the {language.name} plugin's stubs failed: {describe(error)}"
                ]
        return self._stubs[language.name]

    def _all_stubs(self, language: Language) -> set[str]:
        """The paths of a language's stubs, and of those of its frameworks."""
        if language.name not in self._stub_paths:
            supplied = [path for each in self.frameworks.with_stubs(language.name) for path in each.stubs]
            self._stub_paths[language.name] = {*self.stubs(language), *supplied}
        return self._stub_paths[language.name]

    def of_manifest(self, path: str) -> list[Language]:
        """The languages that read the file as a manifest."""
        name = path[path.rfind("/") + 1 :]
        return [each for each in self if _matcher(*each.manifests)(name)] if self._any_manifest(name) else []

    def _lacks_extra(self, language: Language | Host, entry_point: importlib.metadata.EntryPoint) -> bool:
        """Whether a grammar is an extra that is not installed. That is no fault until a file needs it."""
        missing = [each for each in language.grammars if not is_installed(each)]
        if not missing or entry_point.dist is None:
            return False
        if requirements := optional_requirements(entry_point.dist, missing):
            self.installs |= {extension.lower(): requirements for extension in language.extensions}
        return bool(requirements)

    def _add(self, language: Language) -> None:
        name = language.name
        if other := self.by_name.get(name):
            self._report(
                f"{_origin(other)} and {_origin(language)} are both called {name}; the first is used"
            )
            return
        if not (fingerprint := self._fingerprint(language)):
            return
        self.by_name[name], self.fingerprints[name] = language, fingerprint
        for extension in language.extensions:
            first = self._by_extension.setdefault(extension.lower(), language)
            if first is not language:
                self._report(f"{first.name} and {name} both claim {extension} files; {first.name} is used")

    def _add_host(self, host: Host) -> None:
        """A language that reads a whole file comes before a host for the same extension."""
        guest = self.by_name.get(host.guest)
        if guest is None:
            self._report(f"{host.name} files need the language {host.guest}, which is not installed")
        elif fingerprint := self._fingerprint(host):
            self.fingerprints[guest.name] = digest_of(self.fingerprints[guest.name], fingerprint)
            for extension in {each.lower() for each in host.extensions} - self._by_extension.keys():
                if self.hosts.setdefault(extension, host) is host and not host.companion:
                    self._by_extension[extension] = guest

    def _fingerprint(self, language: Language | Host) -> str:
        """Empty, with a report, if it cannot be loaded."""
        if language.api_version != API_VERSION:
            self._report(
                f"the language {language.name} is written for version {language.api_version} of the plugin "
                f"API, but this codegraph has version {API_VERSION}; upgrade whichever is older"
            )
            return ""
        try:
            return language_fingerprint(language)
        except importlib.metadata.PackageNotFoundError as error:
            self._report(f"the language {language.name} needs {error.name}, which is not installed")
            return ""

    def _report(self, message: str) -> None:
        self.problems.append(Diagnostic("", message))


def extension_of(path: str) -> str:
    """The end of a path from its last dot, in lower case."""
    return path[path.rfind(".") :].lower()


def _entry_points() -> list[importlib.metadata.EntryPoint]:
    return sorted(
        importlib.metadata.entry_points(group="codegraph"), key=lambda each: (each.name, each.value)
    )


def _given(plugin: object) -> list[Language | Host | Framework]:
    if isinstance(plugin, Language | Host | Framework):
        return [plugin]
    try:
        found = [each for hook in HOOKS for each in registered(plugin, hook)]
    except Exception as error:
        raise InvalidArgument(f"The plugin {plugin!r} failed to load: {describe(error)}") from error
    if not found and not any(hasattr(plugin, hook) for hook in HOOKS):
        raise InvalidArgument(f"plugins takes languages, frameworks and objects with hooks, not {plugin!r}.")
    return found


def _origin(language: Language) -> str:
    return f"{type(language).__module__}.{type(language).__qualname__}"


@functools.cache
def _matcher(*patterns: str) -> Callable[[str], Any]:
    return re.compile("|".join(map(fnmatch.translate, patterns)) or "(?!)").match
