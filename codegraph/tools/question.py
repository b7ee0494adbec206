"""`@question` makes a typed function with a docstring into a tool, a command and an MCP tool.

The function takes `graph`, which is fresh, or `repository`, or both, and then its own parameters. Those
before `*` are positional on a command line. It returns any answer of the library, or a `Document`.
"""

import inspect
from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import cached_property
from types import ModuleType
from typing import Any, TypeVar

import attrs

from codegraph.errors import InvalidArgument
from codegraph.limits import PAGE_ROWS
from codegraph.tools.parameters import DIRECTORY, IN_FILE, LIMIT, OFFSET, Parameter, Role

Function = TypeVar("Function", bound=Callable[..., object])
_SUPPLIED = frozenset({"graph", "repository"})

_REGISTERED: list["Question"] = []


class Effect(Enum):
    """What asking does, apart from keeping the index fresh."""

    READS = auto()
    ADDS = auto()
    """Creates something, and loses nothing."""
    ALTERS = auto()
    """May change or remove what is there."""


@attrs.frozen(slots=False)
class Question:
    """A function, and what adapters need to offer it."""

    function: Callable[..., object]
    examples: tuple[str, ...]
    """Arguments for a command line."""
    options: tuple[Parameter, ...]
    """The shared refinements that make sense for its answer."""
    effect: Effect
    rows: int | None
    """The default size of a page; None for an answer that has no rows."""

    @property
    def name(self) -> str:
        """The tool's name. A command has `-` for its `_`."""
        return self.function.__name__

    @property
    def description(self) -> str:
        """The docstring, with each paragraph on one line."""
        paragraphs = inspect.cleandoc(self.function.__doc__ or "").split("\n\n")
        return "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)

    @property
    def topic(self) -> str:
        """The first sentence of its module's docstring."""
        return (inspect.getdoc(inspect.getmodule(self.function)) or "").partition(".")[0]

    @cached_property
    def needs(self) -> frozenset[str]:
        """Which of `graph` and `repository` the function takes."""
        return _SUPPLIED.intersection(inspect.signature(self.function).parameters)

    @cached_property
    def own_parameters(self) -> list[Parameter]:
        """Those that the function declares."""
        declared = inspect.signature(self.function, eval_str=True).parameters
        return [Parameter.of(parameter) for name, parameter in declared.items() if name not in _SUPPLIED]

    @cached_property
    def refinements(self) -> list[Parameter]:
        """The shared parameters that narrow the question or reshape the answer."""
        is_about_symbol = any(p.name == "name" and p.about.role is Role.SYMBOL for p in self.own_parameters)
        return [IN_FILE, *self.options] if is_about_symbol else list(self.options)

    @cached_property
    def parameters(self) -> list[Parameter]:
        """All that the question takes."""
        return [*self.own_parameters, *self.refinements, *([LIMIT, OFFSET] if self.rows else []), DIRECTORY]

    def checked(self, arguments: Mapping[str, object]) -> dict[str, Any]:
        """The arguments in their types. One that is None counts as not given."""
        known = {parameter.name: parameter for parameter in self.parameters}
        given = {
            name: value for name, value in arguments.items() if value is not None and value not in ([], ())
        }
        if unknown := sorted(given.keys() - known.keys()):
            raise InvalidArgument(f"{self.name} has no argument {unknown[0]!r}. It takes {', '.join(known)}.")
        for parameter in self.parameters:
            if parameter.required and parameter.name not in given:
                raise InvalidArgument(f"{self.name} needs {parameter.name}: {parameter.about.help}")
        return {name: known[name].checked(value) for name, value in given.items()}


def question(
    *examples: str,
    options: tuple[Parameter, ...] = (),
    effect: Effect = Effect.READS,
    rows: int | None = PAGE_ROWS,
) -> Callable[[Function], Function]:
    """Register a function as a question. It stays a plain function."""

    def register(function: Function) -> Function:
        _REGISTERED.append(Question(function, examples, options, effect, rows))
        return function

    return register


def questions_in(module: ModuleType) -> list[Question]:
    """The questions that a module defines, in its order."""
    return [each for each in _REGISTERED if each.function.__module__ == module.__name__]
