"""Compiles a Svelte component."""

import functools

from codegraph.plugin import Code, Region
from codegraph_javascript.templates.compiler import Compiler, Piece, key
from codegraph_javascript.templates.markup import (
    Attribute,
    Span,
    Tag,
    closing_bracket,
    scripts,
    split_code,
    tokens,
)

_CALLED_DIRECTIVES = ("use", "transition", "in", "out", "animate")


def compile_file(source: str) -> Code:
    """The scripts, and then the markup."""
    compiler, close = _Svelte(source), functools.partial(closing_bracket, source)
    extension = compiler.scripts(scripts(source))
    compiler.template(tokens(source, Span(0, len(source)), r"\{", close, braces=True), "this")
    return Code(compiler.regions, extension)


class _Svelte(Compiler):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._awaited: list[Span] = []

    def embedded(self, code: Span) -> None:
        if not (found := self.match(r"\{\s*([#:/@]\w+(?:\s+if\b)?)?(.*)\}", code)):
            return
        word, rest = " ".join(self.text(found[0]).split()), found[1]
        if word.startswith("/"):
            self.end(f"#{word[1:]}")
            del self._awaited[len(self._awaited) - (word == "/await") :]
            return
        if word.startswith("#"):
            self.begin(word)
        match word:
            case "#if" | ":else if":
                self.write("if (", rest, "\n);\n")
                self.enter()
            case "#each":
                items, *aliases = split_code(self.source, rest, r"\sas\s(?!const\b)|,")
                keyed = [split_code(self.source, each, r"\s(?=\()") for each in aliases]
                names = [piece for each in keyed for piece in (each[0], ",")]
                self.loop([items], names)
                for _, *identity in keyed:
                    self.evaluate(*identity)
            case "#await":
                promise, *result = split_code(self.source, rest, r"\s(then|catch)\b")
                self._awaited.append(promise)
                self.evaluate(promise)
                self._settled(result)
            case ":then":
                self._settled([rest])
            case ":catch":
                self.bind(rest)
            case "#snippet":
                around, _ = self._open[-2]
                if around[:1].isupper() or "." in around or around == "svelte:boundary":
                    # Directly inside a component, a snippet is passed to it as a prop.
                    self.write("$$mention(", *self.match(r"\s*([\w$]+).*", rest), ");\n")
                self.enter("function ", rest)
            case "@const":
                self.write("const ", rest, "\n;\n")
            case _:
                self.evaluate(rest)

    def _settled(self, names: list[Span]) -> None:
        if names and self._awaited and self.text(names[0]).strip():
            self.enter()
            self.write("const ", names[0], f" = await ({self.text(self._awaited[-1])}\n);\n")

    def element(self, tag: Tag) -> None:
        props = [prop for attribute in tag.attributes if (prop := self._attribute(attribute))]
        chosen = next((prop for prop in props if prop[0] == key("this", getattr(prop[0], "offset", 0))), None)
        if tag.name == "svelte:component" and chosen:
            self.render(chosen[2:], [prop for prop in props if prop is not chosen])
        elif tag.name[:1].isupper() or "." in tag.name:
            self.render([Region(tag.name, tag.start)], props)
        else:
            for prop in props:
                self.evaluate(*prop[2:])
        for name, start, value in tag.attributes:
            if name.startswith("let:"):
                self.bind(*self._code(value) or [Span(start + len("let:"), start + len(name))])

    def _attribute(self, attribute: Attribute) -> list[Piece]:
        """Compile a directive. If the attribute is a prop, give its entry instead."""
        name, start, value = attribute
        code = self._code(value)
        if not name:
            return self._shorthand(code[0]) if code else []
        kind, colon, argument = name.partition("|")[0].partition(":")
        target = Span(start + len(kind) + 1, start + len(kind) + 1 + len(argument))
        if kind.startswith("on") and len(code) == 1:
            self.handler(code[0])
            # A component may take the handler as a prop, and call it.
            return [] if colon else [key(name, start), ":", self._name_or_nothing(code[0])]
        if not colon or (kind == "bind" and argument != "this"):
            code = code or ([target] if colon else [])
            values = [piece for each in code for piece in (",", each)][1:] or ['""']
            return [key(argument or name, target.start if colon else start), ":", "(", *values, "\n)"]
        if kind in _CALLED_DIRECTIVES:
            self.write(target, "(...$event);\n")
        elif not value and kind in ("class", "style") and argument.isidentifier():
            code = [target]
        for each in code if kind != "let" else ():
            self.evaluate(each)
        return []

    def _shorthand(self, code: Span) -> list[Piece]:
        """`{name}`, `{...props}` or `{@attach f}`."""
        if found := self.match(r"\s*\.\.\.(.*)", code):
            return ["...", "", *found]
        if found := self.match(r"\s*@attach(.*)", code):
            self.evaluate(*found)
            return []
        return [key(self.text(code).strip(), code.start), ":", code]

    def _name_or_nothing(self, code: Span) -> str:
        return self.text(code) if self.text(code).isidentifier() else "undefined"

    def _code(self, value: Span | None) -> list[Span]:
        """The expressions in the braces of an attribute's value."""
        found, position = [], value.start if value else 0
        while value and (start := self.source.find("{", position, value.end)) >= 0:
            position = closing_bracket(self.source, start)
            found.append(Span(start + 1, position - 1))
        return found
