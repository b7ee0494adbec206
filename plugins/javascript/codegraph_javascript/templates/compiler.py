"""What the compilers of all template languages share: writing regions, and nesting scopes."""

import html
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from codegraph.plugin import Region
from codegraph_javascript.templates.markup import EndTag, RawElement, Span, Tag, Token

Piece = str | Span | Region
"""Glue, source as it is written, or generated code that is cited somewhere."""

_ENTITY = re.compile(r"&(?:quot|apos|lt|gt|amp);(?:&amp;)?")
_PATH = re.compile(r"\s*[\w$]+(\??\.[\w$]+)*\s*")
_FUNCTION = re.compile(r"\s*(async\b\s*)?(function\b|([\w$]+|\([^()]*\))\s*(:[^=]*)?=>)")
_DIALECTS = ("tsx", "ts", "jsx")


class Compiler(ABC):
    """Writes one template as JavaScript statements. A subclass compiles the tags and the code in text."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.regions: list[Region] = []
        self._open: list[tuple[str, list[str]]] = [("", [])]

    @abstractmethod
    def element(self, tag: Tag) -> None:
        """Compile an opening tag. The scopes that it enters end with the element."""

    @abstractmethod
    def embedded(self, code: Span) -> None:
        """Compile an interpolation, or the start or end of a block."""

    def template(self, tokens: Iterable[Token], owner: str = "", declared: Sequence[str] = ()) -> None:
        """Compile a whole template. `owner` is the second argument of `$$template`."""
        self.write("\n;$$template(function () {\n", *[f"var {name} = $event;\n" for name in declared])
        for token in tokens:
            if isinstance(token, Tag):
                self.begin(token.name)
                self.element(token)
                if token.empty:
                    self.end(token.name)
            elif isinstance(token, EndTag):
                self.end(token.name)
            elif isinstance(token, Span):
                self.embedded(token)
        self.end("")
        self._open = [("", [])]
        self.write(f"}}, {owner});\n")

    def scripts(self, found: Sequence[RawElement]) -> str:
        """Hand over the scripts, and give the extension of their dialect."""
        for script in found:
            self.regions += [Region(self.source[script.start : script.end], script.start), Region("\n;\n")]
        written = {self.value(script.tag, "lang").replace("typescript", "ts") for script in found}
        return "." + next((each for each in _DIALECTS if each in written), "js")

    def begin(self, name: str) -> None:
        """Open an element or a block."""
        self._open.append((name, []))

    def end(self, name: str) -> None:
        """Close the innermost element or block of that name, and all that is still open inside it."""
        while any(name == each for each, _ in self._open):
            closed, endings = self._open.pop()
            self.write(*reversed(endings))
            if closed == name:
                return

    def enter(self, *opening: Piece, ending: str = "}\n") -> None:
        """Start a scope that lasts to the end of the current element or block."""
        self.write(*opening, "{\n")
        self._open[-1][1].append(ending)

    def loop(self, items: Sequence[Piece], names: Sequence[Piece]) -> None:
        """Enter a scope in which `names` are an item and its index."""
        self.enter("(", *items, "\n).forEach((", *names, ") => ", ending="});\n")

    def bind(self, *names: Piece) -> None:
        """Enter a scope with names of which nothing is known, such as a slot's props."""
        self.enter("((", *names, ") => ", ending="});\n")

    def write(self, *pieces: Piece) -> None:
        """Append code."""
        for piece in pieces:
            if isinstance(piece, Span):
                text = _ENTITY.sub(
                    lambda match: html.unescape(match[0]).ljust(len(match[0])), self.text(piece)
                )
                piece = Region(text, piece.start)
            self.regions.append(Region(piece) if isinstance(piece, str) else piece)

    def evaluate(self, *code: Piece) -> None:
        """Write an expression as a statement. It may be blank, or end in a comment."""
        self.write("[", *code, "\n];\n")

    def handler(self, code: Span) -> None:
        """Write an event's handler: the name of a function, a function, or statements."""
        if _PATH.fullmatch(self.text(code)):
            self.write(code, "(...$event);\n")
        elif _FUNCTION.match(self.text(code)):
            self.evaluate(code)
        else:
            self.write("(() => { ", code, "\n});\n")

    def render(self, component: Sequence[Piece], props: Iterable[Sequence[Piece]]) -> None:
        """Write the use of a component. Each of `props` is an entry of an object literal."""
        self.write("$$render(", *component, ", {")
        for prop in props:
            self.write(*prop, "\n,")
        self.write("});\n")

    def text(self, span: Span) -> str:
        """The source of a span."""
        return self.source[span.start : span.end]

    def value(self, tag: Tag, name: str) -> str:
        """The text of an attribute, or ""."""
        attribute = tag.attribute(name)
        return self.text(attribute.value) if attribute and attribute.value else ""

    def match(self, pattern: str, span: Span) -> list[Span]:
        """The groups of a pattern that matches a whole span; none if it does not. An unused one is empty."""
        found = re.compile(pattern, re.DOTALL).fullmatch(self.source, *span)
        groups = range(1, found.re.groups + 1) if found else ()
        return [Span(*found.span(n)) if found and found[n] else Span(span.end, span.end) for n in groups]


def key(name: str, start: int) -> Region:
    """The name of a prop as a key, cited at its attribute."""
    return Region(repr(name), start)
