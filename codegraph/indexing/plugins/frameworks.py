"""The frameworks that plugins know. They load on first use, so a warm start does not pay for them."""

import functools
from collections.abc import Callable, Sequence

import attrs

from codegraph.indexing.plugins.fingerprint import code_fingerprint, digest_of
from codegraph.indexing.plugins.hooks import describe, registered
from codegraph.plugin.framework import Framework


class Frameworks:
    """Those of the `installed` plugins, by name, and the `given` ones, which replace any with their name."""

    def __init__(self, installed: dict[str, object], given: Sequence[Framework]) -> None:
        self._installed, self._given = installed, given
        self._pickled: dict[str, bytes] = {}

    @property
    def fingerprint(self) -> str:
        """Covers the code and the data of all of them."""
        given = [
            (_portable([each]), [code_fingerprint(rule) for rule in _code(each)]) for each in self._given
        ]
        return digest_of(given, [code_fingerprint(plugin) for plugin in self._installed.values()])

    @property
    def all(self) -> list[Framework]:
        """Each that loaded."""
        return self._loaded[0]

    @property
    def problems(self) -> list[str]:
        """Why the others did not."""
        return self._loaded[1]

    @functools.cached_property
    def without_rules(self) -> list[tuple[str, str, str]]:
        """The language, module and name of each framework that a plugin lists and none has rules for."""
        return [
            (listing.language, module, name)
            for listing in self.all
            for module, name in listing.without_rules.items()
            if not any(_knows(each, module) for each in self.all if each.language == listing.language)
        ]

    def with_stubs(self, language: str) -> list[Framework]:
        """Those of a language that supply stubs."""
        return [each for each in self.all if each.language == language and each.stubs]

    def pickled(self, language: str) -> bytes:
        """Those of one language, for a worker."""
        if language not in self._pickled:
            self._pickled[language] = _portable(
                [
                    attrs.evolve(each, stubs=dict.fromkeys(each.stubs, b""))
                    for each in self.all
                    if each.language == language
                ]
            )
        return self._pickled[language]

    @functools.cached_property
    def _loaded(self) -> tuple[list[Framework], list[str]]:
        taken = {(each.language, each.name) for each in self._given}
        loaded, problems = list(self._given), []
        for name, plugin in self._installed.items():
            try:
                own: list[Framework] = registered(plugin, "register_frameworks")
                loaded += [each for each in own if (each.language, each.name) not in taken]
            except Exception as error:
                problems.append(f"the frameworks of the plugin {name} failed to load: {describe(error)}")
        return loaded, problems


def is_within(name: str, module: str) -> bool:
    """Whether a qualified name is a module, or lies in it."""
    return name.startswith(module) and name[len(module) : len(module) + 1] in ("", ".", "/")


def _knows(framework: Framework, module: str) -> bool:
    return any(
        is_within(name, module) for name in (*framework.modules, *framework.rules, *framework.subclasses)
    )


def _portable(frameworks: list[Framework]) -> bytes:
    from codegraph.indexing.workers.client import portable

    return portable(frameworks, [function for each in frameworks for function in _code(each)])


def _code(framework: Framework) -> list[Callable[..., object]]:
    return [
        *framework.rules.values(),
        *framework.texts.values(),
        *framework.conventions.values(),
        *framework.subclasses.values(),
        *framework.literals.values(),
    ]
