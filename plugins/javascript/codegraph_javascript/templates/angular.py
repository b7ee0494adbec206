"""Compiles Angular's templates, whether they are files or strings in a decorator."""

import re

from codegraph.plugin import Code, Region
from codegraph_javascript.templates.compiler import Compiler, Piece, key
from codegraph_javascript.templates.markup import (
    Attribute,
    Span,
    Tag,
    bracketed,
    closing_bracket,
    split_code,
    tokens,
)

_INLINE = re.compile(
    r"""@Component\(\s*\{(?:(?!\bclass\s+\w).)*?\btemplate\s*:\s*(["'`])((?:\\.|(?!\1).)*)\1.*?\bclass\s+([\w$]+)""",
    re.DOTALL,
)
_BLOCK = re.compile(r"@(?:else\s+if|[a-z]+)\s*")
_OPENER = r"\{\{|[{}]|@(?:if|else|for|empty|switch|case|default|defer|placeholder|loading|error|let)\b"
_BINDING = re.compile(r"(\[\(|\[|\(|\*|#|let-|ref-|)([^\])]*)")
_DIRECTIVE_NAME = re.compile(r"[a-z]+([A-Z]\w*|(?<!data)(?<!aria)(-\w+)+)")
_TRIGGER = re.compile(r"\s*(on|minimum|after|prefetch|hydrate)\s")
_KEYWORD = re.compile(rf"\s*(let|when)\s|{_TRIGGER.pattern}")
_RESERVED = re.compile(r"(?<![\w$.])(delete|new|default|class|export|import|continue|switch|do)(?=[.(])")
_LOOP_NAMES = "$index, $first, $last, $even, $odd, $count"


def compile_file(source: str) -> Code:
    """A template that is a file."""
    compiler = _Angular(source)
    compiler.write("export {};")
    compiler.compile(Span(0, len(source)))
    return Code(compiler.regions, ".ts")


def with_inline_templates(source: str, extension: str) -> Code:
    """A module, followed by the templates that its components hold as strings."""
    compiler = _Angular(source)
    compiler.write(Region(source, 0))
    for component in _INLINE.finditer(source):
        compiler.compile(Span(*component.span(2)), component[3])
    return Code(compiler.regions, extension)


class _Angular(Compiler):
    def compile(self, template: Span, owner: str = "") -> None:
        found = list(tokens(self.source, template, _OPENER, self._end_of_code))
        attributes = [each.name for tag in found if isinstance(tag, Tag) for each in tag.attributes]
        references = {name[1:] for name in attributes if re.fullmatch(r"#\w+", name)}
        self.template(found, owner, ["$any", *sorted(references)])

    def write(self, *pieces: Piece) -> None:
        """A member may have a name that JavaScript reserves, as in `(click)="delete()"`."""
        for piece in pieces:
            if isinstance(piece, Span):
                for word in _RESERVED.finditer(self.source, *piece):
                    super().write(Span(piece.start, word.start()), "this.")
                    piece = Span(word.start(), piece.end)
            super().write(piece)

    def _end_of_code(self, start: int) -> int:
        source = self.source
        if source.startswith("{{", start):
            return source.find("}}", start) + 2
        if source.startswith("@let", start):
            return split_code(source, Span(start, len(source)), ";", 1)[0].end
        end = block.end() if (block := _BLOCK.match(source, start)) else start
        end = closing_bracket(source, end) if source.startswith("(", end) else end
        brace = re.compile(r"\s*[{}]").match(source, end)
        return brace.end() if brace else start

    def embedded(self, code: Span) -> None:
        if found := self.match(r"\{\{(.*)\}\}", code):
            self.evaluate(*self._piped(found[0]))
        elif found := self.match(r"@let\s+(\w+)\s*=(.*)", code):
            self.write("var ", found[0], " = ", *self._piped(found[1]), "\n;\n")
        elif self.text(code) == "}":
            self.end("{")
        elif self.text(code).endswith("{"):
            self.begin("{")
            if found := self.match(r"@(?:else\s+)?\w+\s*\((.*)\)\s*\{", code):
                self._clauses(found[0])

    def _clauses(self, code: Span) -> None:
        """The header of a block or a structural directive: `item of items; track item.id; let n = $index`."""
        first, *others = split_code(self.source, code, r";|\s(?=(?:as|let|else|then|trackBy)\b)")
        first, *others = [each for each in (first, *others) if self.text(each).strip()] or [first]
        if found := self.match(r"\s*(?:let\s+)?([\w$]+)\s+of\b(.*)", first):
            self.loop(self._piped(found[1]), [found[0], f", {_LOOP_NAMES}"])
        elif others and (alias := self.match(r"\s*as\s+([\w$]+)\s*", others[0])):
            self.enter()
            self.write("const ", alias[0], " = (", *self._piped(first), "\n);\n")
            del others[0]
        elif _KEYWORD.match(self.text(first)):
            others.insert(0, first)
        else:
            self.evaluate(*self._piped(first))
        for clause, following in zip(others, [*map(self.text, others[1:]), ""], strict=False):
            text = self.text(clause)
            if re.match(r"\s*(let|as)\s", text):
                self.bind(", ".join(re.findall(r"(?:\blet|\bas|,)\s+([\w$]+)", text)))
            elif not re.match(r"\s*as\s", following) and not _TRIGGER.match(text):
                self.evaluate(*self._piped(self.match(r"\s*[\w$]*\s*:?(.*)", clause)[0]))

    def element(self, tag: Tag) -> None:
        for name, _, value in tag.attributes:
            if name.startswith("*") and value:
                self._clauses(value)
        props = [prop for attribute in tag.attributes if (prop := self._attribute(attribute))]
        if "-" in tag.name and not tag.name.startswith("ng-"):
            self.render([key(tag.name, tag.start)], props)
        else:
            for prop in props:
                self.evaluate(*prop[2:])

    def _attribute(self, attribute: Attribute) -> list[Piece]:
        """Compile a binding. If it sets a property, give its entry instead."""
        written, start, value = attribute
        mark, name = found.groups() if (found := _BINDING.match(written)) else ("", written)
        start += len(mark)
        if mark == "let-" and name.isidentifier():
            self.bind(name)
        elif mark != "#" and _DIRECTIVE_NAME.fullmatch(name):
            self.write("$$mention(", key(f"[{name}]", start), ");\n")
        if value is None or not self.text(value).strip():
            return []
        if mark == "(":
            self.write("(() => { ", value, "\n});\n")
        elif mark.startswith("[") and name.isidentifier() and name not in ("class", "style"):
            return [key(name, start), ":", *self._piped(value)]
        elif mark.startswith("["):
            self.evaluate(*self._piped(value))
        elif not mark:
            for interpolation in re.compile(r"(?s)\{\{.*?\}\}").finditer(self.source, *value):
                self.embedded(Span(*interpolation.span()))
        return []

    def _piped(self, code: Span) -> list[Piece]:
        """An expression, with each `value | name: argument` as a call of the pipe."""
        if "|" not in self.text(code):
            return [code]
        first, *pipes = split_code(self.source, code, r"\|")
        pieces: list[Piece] = []
        position = first.start
        for inner in bracketed(self.source, first):
            pieces.append(Span(position, inner.start))
            for number, item in enumerate(
                split_code(
                    self.source, inner, r",|(?<=[\w'\"]):" if self.source[inner.start - 1] == "{" else ","
                )
            ):
                pieces += [self.source[item.start - 1] * bool(number), *self._piped(item)]
            position = inner.end
        pieces.append(Span(position, first.end))
        for pipe in pipes:
            name, *arguments = split_code(self.source, pipe, ":")
            cited = key(f"|{self.text(name).strip()}", name.end - len(self.text(name).lstrip()))
            given = [piece for each in arguments for piece in (",", *self._piped(each))]
            pieces = ["$$pipe(", cited, ",", *pieces, *given, ")"]
        return pieces
