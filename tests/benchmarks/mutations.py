"""Edits to one declaration that may break its users. They are made from its text, and use no edge."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from codegraph import Symbol

CALLABLE = ("function", "method")
OTHER_TYPE = {
    "str": "int",
    "int": "str",
    "bool": "str",
    "String": "int",
    "boolean": "String",
    "string": "number",
    "number": "string",
}
"""A type that no value of the first can be. `mistyped` adapts it to each language."""


class Mutation(NamedTuple):
    """The line `line` of `file` becomes `text`. The declaration runs from `first` to `last`."""

    file: str
    line: int
    text: str
    first: int
    last: int


def renamed(symbol: Symbol, line: str) -> str | None:
    is_special = {"constructor", "implicit"} & {*symbol.traits}
    return (
        None if is_special else re.sub(rf"\b{re.escape(symbol.name)}\b", f"{symbol.name}Two", line, count=1)
    )


def renamed_function(symbol: Symbol, line: str) -> str | None:
    return renamed(symbol, line) if symbol.kind in CALLABLE else None


def renamed_field(symbol: Symbol, line: str) -> str | None:
    return renamed(symbol, line) if symbol.kind == "field" else None


def renamed_type(symbol: Symbol, line: str) -> str | None:
    return renamed(symbol, line) if symbol.kind in ("class", "struct", "interface", "type", "enum") else None


def with_parameter(symbol: Symbol, line: str) -> str | None:
    extra = {"python": "extra: int", "go": "extra int", "java": "int extra"}.get(
        symbol.language, "extra: number"
    )
    opening = rf"\b{re.escape(symbol.name)}(<[^(]*>)?\(((self|cls)(, )?)?"
    if symbol.kind not in CALLABLE or "property" in symbol.traits or not (found := re.search(opening, line)):
        return None
    start, rest = line[: found.end()], line[found.end() :]
    if not rest.strip():
        return None
    return start + ", " * start.endswith(("self", "cls")) + extra + ", " * (rest[0] != ")") + rest


def mistyped(symbol: Symbol, line: str) -> str | None:
    start = line.find(f"{symbol.name}(")
    types = "|".join(OTHER_TYPE)
    pattern = (
        rf"(?<=[(,]) ?({types})(?= \w)" if symbol.language == "java" else rf"(?<=\w):? ({types})(?=[,)])"
    )
    if symbol.kind not in CALLABLE or start < 0 or not (found := re.compile(pattern).search(line, start)):
        return None
    spelling = {"go": {"str": "string", "number": "int"}, "java": {"str": "String"}}.get(symbol.language, {})
    other = OTHER_TYPE[found[1]]
    other = "string" if symbol.language == "typescript" and other == "String" else spelling.get(other, other)
    return line[: found.start(1)] + other + line[found.end(1) :]


def with_result(symbol: Symbol, line: str) -> str | None:
    found = re.fullmatch(r"(func .*\)) \(?([^()]+?)\)? \{", line) if symbol.language == "go" else None
    return f"{found[1]} ({found[2]}, int) {{" if found and " " not in found[2].replace(", ", "") else None


def made_async(symbol: Symbol, line: str) -> str | None:
    if symbol.kind not in CALLABLE or {"async", "property", "constructor", "implicit", "component"} & {
        *symbol.traits
    }:
        return None
    if symbol.language == "python":
        return line.replace("def ", "async def ", 1)
    if found := re.fullmatch(r"(.*?)(function \w+.*\))(?:: ([^{]+))? \{", line):
        return f"{found[1]}async {found[2]}{f': Promise<{found[3]}>' if found[3] else ''} {{"
    return None


def made_private(symbol: Symbol, line: str) -> str | None:
    if symbol.kind not in ("method", "field") or "abstract" in symbol.traits:
        return None
    if symbol.language == "java":
        return re.sub(r"\b(public|protected)\b", "private", line, count=1)
    found = (
        re.match(r"(\s+)(?:public |protected )?(?=\w+[(<].*\{$)", line)
        if symbol.language == "typescript"
        else None
    )
    return found and f"{found[1]}private {line[found.end() :]}"


def with_abstract_method(symbol: Symbol, line: str) -> str | None:
    is_abstract_class = symbol.kind == "class" and "abstract" in symbol.traits
    if not (line.endswith("{") and (symbol.kind == "interface" or is_abstract_class)):
        return None
    method = {"go": "Extra()", "java": "void extra();"}.get(symbol.language, "extra(): void;")
    return f"{line} {'abstract ' * is_abstract_class}{method}"


def with_new_path(symbol: Symbol, line: str) -> str | None:
    return re.sub(r"""(\.(?:get|post|put|patch|delete)\(\s*["'])/""", r"\1/moved/", line, count=1)


def with_new_method(symbol: Symbol, line: str) -> str | None:
    return re.sub(r"(@\w+\.)(?:get|post|put|patch|delete)\(", r"\1options(", line, count=1)


def without_guard(symbol: Symbol, line: str) -> str | None:
    return re.sub(r"dependencies=\[Depends\(\w+\)\],?|current_user: CurrentUser,?", "", line, count=1)


Mutator = Callable[[Symbol, str], str | None]
CODE: dict[str, Mutator] = {
    "renamed function": renamed_function,
    "renamed field or prop": renamed_field,
    "renamed type": renamed_type,
    "new parameter": with_parameter,
    "parameter's type": mistyped,
    "result count": with_result,
    "now async": made_async,
    "now private": made_private,
    "new abstract method": with_abstract_method,
}
ROUTES: dict[str, Mutator] = {
    "route's path": with_new_path,
    "route's method": with_new_method,
    "lost guard": without_guard,
}


def mutations(symbol: Symbol, lines: list[str], mutate: Mutator) -> Iterator[Mutation]:
    """A route is declared in a function's decorators and parameters, and anything else where it is named."""
    for number in range(symbol.start_line, symbol.line + 3) if mutate in ROUTES.values() else [symbol.line]:
        line = "".join(lines[number - 1 : number])
        if (text := mutate(symbol, line)) and text != line:
            yield Mutation(symbol.file, number, text, symbol.start_line, symbol.end_line)
            return
