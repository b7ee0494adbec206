"""`@question`: the one declaration from which a `Graph` method, a tool and a command are made.

The function takes a `Snapshot` and then its described parameters, and returns plain data. The first paragraph
of its docstring describes the tool, and the whole of it the method.
"""

import inspect
from collections.abc import Callable, Hashable, Mapping
from enum import Enum, StrEnum, auto
from functools import cache, cached_property, wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast, get_args, get_type_hints

import attrs

from codegraph.analysis.parameters import DIRECTORY, FILTERS, IN_FILE, LIMIT, OFFSET, QuestionParameter, Role
from codegraph.analysis.snapshot import Answer, Snapshot, reading, recovering
from codegraph.errors import InvalidArgument
from codegraph.limits import PAGE_ROWS
from codegraph.results import Results

if TYPE_CHECKING:
    from codegraph.graph import Graph

Arguments = ParamSpec("Arguments")
Function = TypeVar("Function", bound=Callable[..., object])
_SUPPLIED = frozenset({"graph", "repository"})


class Topic(StrEnum):
    """The headings under which the CLI's help lists commands, in order."""

    READ = "Find and read code"
    FOLLOW = "Follow calls, types and imports"
    CHANGE = "Change code safely"
    APPLICATION = "See the application"
    WHOLE = "See the whole"
    NOTES = "Keep notes on symbols"
    EXPORT = "Look at the graph, or take it elsewhere"
    RAW = "See the raw graph, and how it came about"
    UPKEEP = "Look after the index"


class SideEffect(Enum):
    """What asking does, apart from keeping the index fresh."""

    READS = auto()
    ADDS = auto()
    """Creates something, and loses nothing."""
    ALTERS = auto()
    """May change or remove what is there."""


@attrs.frozen(slots=False)
class Question:
    """A function, and what the library and the adapters need to offer it."""

    function: Callable[..., object]
    topic: Topic | None
    """None for a method that is no tool."""
    examples: tuple[str, ...]
    """Arguments for a command line."""
    title: str
    """Heads a list. `{name}` stands for that argument, and `{symbol}` for the id of what `name` means."""
    options: tuple[QuestionParameter, ...]
    """The shared refinements that make sense for its answer."""
    effect: SideEffect
    rows: int | None
    """The default size of a page; None for an answer that has no rows."""
    refreshes: bool
    """Whether the method too refreshes the graph first, as every tool does."""

    @property
    def name(self) -> str:
        """The name of the method and the tool. A command has `-` for its `_`."""
        return self.function.__name__

    @property
    def description(self) -> str:
        """The first paragraph of the docstring."""
        paragraph = inspect.cleandoc(self.function.__doc__ or "").partition("\n\n")[0]
        return " ".join(paragraph.split())

    @cached_property
    def needs(self) -> frozenset[str]:
        """Which of `graph` and `repository` the function takes."""
        return _SUPPLIED.intersection(self._signature.parameters)

    @property
    def works_without_repository(self) -> bool:
        """Whether all that it `needs` is optional."""
        return all(self._signature.parameters[name].default is None for name in self.needs)

    @cached_property
    def own_parameters(self) -> list[QuestionParameter]:
        """Those that the function declares, and that tools take."""
        return [parameter for parameter in self._described if parameter.about.offered]

    @cached_property
    def refinements(self) -> list[QuestionParameter]:
        """The shared parameters that narrow the question or reshape the answer."""
        is_about_symbol = any(p.name == "name" and p.about.role is Role.SYMBOL for p in self.own_parameters)
        return self._unless_own([*[IN_FILE] * is_about_symbol, *(self.options if self.rows else ())])

    @cached_property
    def parameters(self) -> list[QuestionParameter]:
        """All that the tool takes."""
        paging = self._unless_own([LIMIT, OFFSET] if self.rows else [])
        return [*self.own_parameters, *self.refinements, *paging, DIRECTORY]

    def checked(self, arguments: Mapping[str, object]) -> dict[str, Any]:
        """A tool's arguments, as the function takes them. One that is None counts as not given."""
        known = {parameter.name: parameter for parameter in self.parameters}
        given = {name: value for name, value in arguments.items() if value not in (None, [], ())}
        if unknown := sorted(given.keys() - known.keys()):
            raise InvalidArgument(f"{self.name} has no argument {unknown[0]!r}. It takes {', '.join(known)}.")
        for parameter in self.parameters:
            if parameter.required and parameter.name not in given:
                raise InvalidArgument(f"{self.name} needs {parameter.name}: {parameter.about.help}")
        return {name: known[name].checked(value) for name, value in given.items()}

    def bound(self, *args: object, **kwargs: object) -> dict[str, Any]:
        """A method's arguments, checked, by keyword."""
        try:
            given = self._signature.bind(None, *args, **kwargs).arguments
        except TypeError as error:
            raise TypeError(f"{self.name}() {error}") from None
        for each in self._described:
            if each.keyword in given:
                given[each.keyword] = each.validated(given[each.keyword], each.keyword)
        return {name: value for name, value in given.items() if name not in _SUPPLIED}

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(self.function, eval_str=True)

    @cached_property
    def _described(self) -> list[QuestionParameter]:
        return list(filter(None, map(QuestionParameter.of, self._signature.parameters.values())))

    def _unless_own(self, shared: list[QuestionParameter]) -> list[QuestionParameter]:
        return [each for each in shared if all(each.name != own.name for own in self.own_parameters)]


def question(
    topic: Topic | None = None,
    *examples: str,
    title: str = "",
    options: tuple[QuestionParameter, ...] = FILTERS,
    effect: SideEffect = SideEffect.READS,
    rows: int | None = PAGE_ROWS,
    refreshes: bool = False,
) -> Callable[[Function], Function]:
    """Declare a function to be a question. It stays a plain function, which other analyses may call."""

    def declare(function: Function) -> Function:
        heading = title or function.__name__.replace("_", " ").capitalize()
        vars(function)["question"] = Question(
            function, topic, examples or ("",), heading, options, effect, rows, refreshes
        )
        return function

    return declare


def method(
    function: Callable[Concatenate[Snapshot, Arguments], Answer],
) -> Callable[Concatenate["Graph", Arguments], Answer]:
    """A question as a method of `Graph`. It checks its arguments, and reads one state of the index."""
    declared: Question = vars(function)["question"]

    @wraps(function)
    def ask(graph: "Graph", *args: Any, **kwargs: Any) -> Answer:
        given, index = declared.bound(*args, **kwargs), graph._index
        if declared.refreshes:
            index.refresh()

        def answer() -> Answer:
            with reading(index, graph) as snapshot:
                return cast(Callable[..., Answer], function)(snapshot, **given)

        return _with_row_types(recovering(index, answer), function)

    vars(ask)["question"] = attrs.evolve(declared, function=ask)
    return cast("Callable[Concatenate[Graph, Arguments], Answer]", ask)


def questions_in(namespace: object) -> list[Question]:
    """The questions with a topic among the members of a class or a module, in their order."""
    found = (getattr(member, "question", None) for member in vars(namespace).values())
    return [each for each in found if isinstance(each, Question) and each.topic]


def _with_row_types(answer: Answer, function: Hashable) -> Answer:
    """Take the `row_type` of an empty answer, or of a report's empty lists, from their annotations."""
    owner, parts = function, {"return": answer}
    if attrs.has(report := type(answer)):
        owner, parts = report, {field.name: getattr(answer, field.name) for field in attrs.fields(report)}
    for name, part in parts.items():
        if isinstance(part, Results) and not part and part.row_type is None:
            part.row_type = _row_type(owner, name)
    return answer


@cache
def _row_type(owner: Hashable, name: str) -> type | None:
    return next(iter(get_args(get_type_hints(owner)[name])), None)
