"""A question's parameters, read from its signature, and the types that questions share."""

import inspect
from enum import Enum, auto
from types import NoneType
from typing import Annotated, Any, Literal, Self, get_args, get_origin

import attrs
import msgspec

from codegraph.errors import InvalidArgument
from codegraph.model import Confidence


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


@attrs.frozen
class About:
    """The annotation that describes a parameter.

    On a command line, `flag` is its name if that differs, and the words of a `phrase` need no quotes.
    """

    help: str
    role: Role = Role.TEXT
    minimum: int | None = None
    maximum: int | None = None
    flag: str = ""
    phrase: bool = False


@attrs.frozen
class Parameter:
    """One argument of a question. `type` is that of one value, and a command line gives it by `position`."""

    name: str
    type: Any
    about: About
    default: Any = None
    required: bool = False
    several: bool = False
    positional: bool = False

    @classmethod
    def of(cls, parameter: inspect.Parameter) -> Self:
        """From `name: Annotated[T, About(...)]`, which may be optional. T may be a list."""
        annotation = parameter.annotation
        if NoneType in get_args(annotation):
            annotation = get_args(annotation)[0]
        type, about = get_args(annotation)
        several, required = get_origin(type) is list, parameter.default is parameter.empty
        return cls(
            parameter.name,
            get_args(type)[0] if several else type,
            about,
            default=None if required else parameter.default,
            required=required,
            several=several,
            positional=parameter.kind is parameter.POSITIONAL_OR_KEYWORD,
        )

    @property
    def choices(self) -> list[str]:
        """The values allowed, if they are few."""
        if get_origin(self.type) is Literal:
            return list(get_args(self.type))
        return [member.value for member in self.type] if issubclass(self.type, Enum) else []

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
        """The value in this parameter's type. Models often send "3" for 3, or one item for a list."""
        if not self.several:
            return self._checked_item(value)
        return [self._checked_item(item) for item in (value if isinstance(value, list | tuple) else [value])]

    def _checked_item(self, value: object) -> Any:
        if self.choices and value not in self.choices:
            raise InvalidArgument(f"{self.name} must be one of {', '.join(self.choices)}, not {value!r}.")
        try:
            item = msgspec.convert(value, self.type, strict=False)
        except msgspec.ValidationError as error:
            raise InvalidArgument(f"{self.name}: {error}.") from error
        minimum, maximum = self.about.minimum, self.about.maximum
        if minimum is not None and item < minimum:
            raise InvalidArgument(f"{self.name} must be at least {minimum}, not {item}.")
        if maximum is not None and item > maximum:
            raise InvalidArgument(f"{self.name} must be at most {maximum}, not {item}.")
        if self.about.role is not Role.TEXT and (not item.strip() or "\0" in item):
            raise InvalidArgument(f"{self.name} must be a name or a path, not {item!r}.")
        return item


Name = Annotated[str, About("A name, Class.method, id or file:line.", Role.SYMBOL)]
Subject = Annotated[str, About("A symbol, a file or a folder.", Role.SYMBOL)]
Place = Annotated[str, About("A file, folder or package.", Role.PLACE)]
Depth = Annotated[int, About("Steps to follow.", minimum=1)]
Exact = Annotated[bool, About("Leave out what is only possible at run time.")]
External = Annotated[bool, About("Include the standard library and dependencies.")]
Possible = Annotated[bool, About("Include what is only possible at run time.")]
WithTests = Annotated[bool, About("Include what test code uses.")]
EdgeKinds = Annotated[list[str], About("Only edges of this kind, such as calls, writes or extends.")]
Level = Annotated[Literal["file", "package"], About("Between files, or between folders.")]

# The toolbox applies these itself, so no question repeats them.
DIRECTORY = Parameter("directory", str, About("Which repository, if not the default.", Role.INPUT))
LIMIT = Parameter("limit", int, About("Most rows.", minimum=1))
OFFSET = Parameter("offset", int, About("Rows to skip.", minimum=0), default=0)
IN_FILE = Parameter("in_file", str, About("The file that defines the symbol.", Role.PLACE, flag="in"))
SCOPE = Parameter("scope", str, About("Only rows in this file or folder.", Role.PLACE))
TESTS = Parameter("tests", bool, About("Include test code."), default=True)
MERMAID = Parameter("mermaid", bool, About("Draw the rows as a Mermaid flowchart."), default=False)

FILTERS = (SCOPE, TESTS)
DRAWING = (SCOPE, TESTS, MERMAID)


def confidence(exact: bool) -> Confidence:
    """The library's word for an `exact` argument."""
    return Confidence.EXACT if exact else Confidence.POSSIBLE
