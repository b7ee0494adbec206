"""A question's parameters, read from its signature, and the described types that questions share.

`depth: Annotated[int, About("Steps to follow.", minimum=1)] | None = 1` is all that the method, the tool and
the command need in order to check `depth`, to offer it and to explain it.
"""

import inspect
import os
from collections.abc import Collection, Iterable, Mapping
from enum import Enum, auto
from types import NoneType
from typing import Annotated, Any, Literal, Self, get_args, get_origin

import attrs

from codegraph.analysis import arguments
from codegraph.errors import InvalidArgument
from codegraph.model import Confidence, Reference, SymbolKind


class Role(Enum):
    """What a string stands for. Paths are taken from the caller's folder, and confined to the root."""

    TEXT = auto()
    SYMBOL = auto()
    PLACE = auto()
    """A file, a folder or a package of the graph."""
    INPUT = auto()
    """A file on disk to read."""
    OUTPUT = auto()
    """A file on disk to write."""


@attrs.frozen(eq=False)
class About:
    """Describes a parameter. One that has no `About` is neither checked nor offered to tools."""

    help: str
    role: Role = Role.TEXT
    name: str = ""
    """Its name in a tool or a command, if that differs."""
    flag: str = ""
    """Its name on a command line, if that differs again."""
    choices: Collection[str] = ()
    minimum: int | None = None
    maximum: int | None = None
    switch: tuple[object, object] | None = None
    """Makes it a boolean in tools: the values that the function gets for false and for true."""
    positional: bool = False
    """Whether a command line gives it by position though it is optional. After `*`, none is."""
    phrase: bool = False
    """Whether its words need no quotes on a command line."""
    blank: bool = False
    """Whether a tool takes an empty string for it."""
    offered: bool = True
    """False for one that only the library takes."""


@attrs.frozen
class QuestionParameter:
    """One argument of a question, as tools take it. `type` is that of one value."""

    name: str
    type: Any
    about: About
    default: Any = None
    required: bool = False
    several: bool = False
    positional: bool = False
    keyword: str = ""
    """Its name in the function."""
    nullable: bool = False
    objects: tuple[Any, ...] = ()
    """The records that the method takes in place of a string, such as `Symbol`."""

    @classmethod
    def of(cls, parameter: inspect.Parameter) -> Self | None:
        """From `name: Annotated[T, About(...)]`, which may be optional. T may be a list or an iterable."""
        annotation = parameter.annotation
        if nullable := NoneType in get_args(annotation):
            annotation = get_args(annotation)[0]
        if get_origin(annotation) is not Annotated:
            return None
        type, about = get_args(annotation)
        many = [each for each in (type, *get_args(type)) if get_origin(each) in (list, Iterable)]
        type = get_args(many[0])[0] if many else type
        required = parameter.default is parameter.empty
        default = None if required else parameter.default
        if get_origin(type) is Literal:
            about = attrs.evolve(about, choices=get_args(type))
        return cls(
            about.name or parameter.name,
            bool if about.switch else type if type in (bool, int) else str,
            about,
            default=default == about.switch[1] if about.switch else default,
            required=required,
            several=bool(many),
            positional=parameter.kind is parameter.POSITIONAL_OR_KEYWORD and (required or about.positional),
            keyword=parameter.name,
            nullable=nullable,
            objects=tuple(each for each in get_args(type) if inspect.isclass(each) and attrs.has(each)),
        )

    @property
    def choices(self) -> list[str]:
        """The values allowed, if they are few."""
        return [] if self.about.switch else list(map(str, self.about.choices))

    @property
    def schema(self) -> dict[str, Any]:
        """The JSON schema, in the few keywords that every model provider takes."""
        one: dict[str, Any] = {"type": {bool: "boolean", int: "integer"}.get(self.type, "string")}
        if self.choices:
            one["enum"] = self.choices
        schema = {"anyOf": [one, {"type": "array", "items": one}]} if self.several else dict(one)
        if self.default:
            schema["default"] = self.default
        return schema | {"description": self.about.help}

    def checked(self, value: object) -> Any:
        """What the function gets for a tool's argument. Models often send "3" for 3."""

        def typed(item: object) -> object:
            return arguments.table(self.name, item, self.type, InvalidArgument, strict=False)

        value = [*map(typed, value)] if self.several and isinstance(value, list | tuple) else typed(value)
        if self.about.switch:
            return self.about.switch[bool(value)]
        if self.about.role is not Role.TEXT and any("\0" in str(item) for item in arguments.listed(value)):
            raise InvalidArgument(f"{self.name} must be a name or a path, not {value!r}")
        return value if self.about.blank and value == "" else self.validated(value, self.name)

    def validated(self, value: object, name: str) -> Any:
        """The value, as a list if there may be several. An error calls it `name`."""
        if (value is None and self.nullable) or (self.several and isinstance(value, Mapping)):
            return value
        if self.several:
            return [self._validated_item(item, name) for item in arguments.listed(value)]
        return self._validated_item(value, name)

    def _validated_item(self, value: object, name: str) -> object:
        about = self.about
        if about.choices:
            return arguments.choice(name, value, about.choices)
        if self.type is int:
            return arguments.number(name, value, about.minimum, about.maximum)
        if self.type is bool or isinstance(value, self.objects):
            return value
        is_path = about.role is not Role.TEXT and isinstance(value, os.PathLike)
        return arguments.text(name, str(value) if is_path else value)


_CONFIDENCES = list(Confidence)
References = Reference | Iterable[Reference]

Name = Annotated[
    Reference, About("A name, Class.method, id or file:line.", Role.SYMBOL, "name", positional=True)
]
Names = Annotated[
    References,
    About("One or several: name, Class.method, id or file:line.", Role.SYMBOL, "name", positional=True),
]
Subject = Annotated[References, About("Symbols, files or folders.", Role.SYMBOL, "name", positional=True)]
Place = Annotated[Reference, About("A file, folder or package.", Role.PLACE, "path", positional=True)]
Goal = Annotated[Reference, About("The symbol to reach.", Role.SYMBOL, "to")]
Depth = Annotated[int, About("Steps to follow.", minimum=1)]
Limit = Annotated[int, About("Most rows.", minimum=1, offered=False)]
"""The library's bound on a list. Tools page every answer, so they have a `limit` of their own."""
Exact = Annotated[
    str,
    About(
        "Leave out what is only possible.",
        name="exact",
        choices=_CONFIDENCES,
        switch=(Confidence.POSSIBLE, Confidence.EXACT),
    ),
]
"""A `confidence`, which tools take as the switch `exact`."""
Possible = Annotated[
    str,
    About(
        "Include what is only possible at run time.",
        name="possible",
        choices=_CONFIDENCES,
        switch=(Confidence.EXACT, Confidence.POSSIBLE),
    ),
]
"""A `confidence`, which tools take as the switch `possible`."""
Observed = Annotated[bool, About("Choose tests by what they ran, from the evidence of a real run.")]
External = Annotated[bool, About("Include the standard library and dependencies.")]
WithTests = Annotated[bool, About("Include what test code uses.")]
EdgeKinds = Annotated[Iterable[str], About("Only edges of this kind, such as calls, writes or extends.")]
SymbolKinds = Annotated[Iterable[str], About("Only symbols of this kind.", choices=list(SymbolKind))]
Level = Annotated[str, About("Between files, or between folders.", choices=("file", "package"))]

# The toolbox applies these to any answer, so no question repeats them.
DIRECTORY = QuestionParameter("directory", str, About("Another repository.", Role.INPUT))
LIMIT = QuestionParameter("limit", int, About("Most rows.", minimum=1))
OFFSET = QuestionParameter("offset", int, About("Rows to skip.", minimum=0), default=0)
IN_FILE = QuestionParameter("in_file", str, About("The file that defines the symbol.", Role.PLACE, flag="in"))
SCOPE = QuestionParameter("scope", str, About("Only rows in this file or folder.", Role.PLACE))
TESTS = QuestionParameter("tests", bool, About("Include test code."), default=True)
MERMAID = QuestionParameter("mermaid", bool, About("Draw the rows as a Mermaid flowchart."), default=False)
FORMAT = QuestionParameter(
    "format",
    str,
    About("Write it for a pull request or for code scanning.", choices=("markdown", "sarif", "github")),
)

FILTERS = (SCOPE, TESTS)
DRAWING = (SCOPE, TESTS, MERMAID)
