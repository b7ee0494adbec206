"""Compiles a Vue single-file component."""

import re
from collections.abc import Iterator

from codegraph.plugin import Code, Region
from codegraph_javascript.names import camel_case, pascal_case
from codegraph_javascript.templates.compiler import Compiler, Piece, key
from codegraph_javascript.templates.markup import (
    Attribute,
    EndTag,
    RawElement,
    Span,
    Tag,
    Token,
    scripts,
    tokens,
)

_DIRECTIVE = re.compile(r"(?:v-([\w-]+):?|([:@#.]))(\[.*\]|[^.]*)")
_SHORTHANDS = {":": "bind", ".": "bind", "@": "on", "#": "slot"}
_BUILT_IN_DIRECTIVES = ("bind", "else", "show", "text", "html", "model", "memo", "once", "cloak", "pre")
_NOT_PROPS = ("key", "ref", "is", "class", "style", "slot", "slot-scope")
_BUILT_IN_TAGS = re.compile(r"Transition(Group)?|KeepAlive|Teleport|Suspense")
_VARIABLE = re.compile(
    r"(?!(?:case|catch|class|continue|default|delete|do|export|function|import|in|new|return|switch|var)$)"
    r"[A-Za-z_$][\w$]*"
)
_STYLE_BINDING = re.compile(r"""\bv-bind\(\s*['"]?([\w$.]+)""")


def compile_file(source: str) -> Code:
    """The scripts, and then the template."""
    compiler, found = _Vue(source), scripts(source)
    extension = compiler.scripts(found)
    for path in filter(None, (compiler.value(script.tag, "src") for script in found)):
        compiler.write("import $$script from ", Region(repr(path), source.find(path)), ";\n")
        compiler.write("export default $$script;\n")
    has_setup = any(script.tag.attribute("setup") for script in found)
    compiler.template(compiler.template_tokens(), "this" * has_setup)
    return Code(compiler.regions, extension, compiler.problems)


class _Vue(Compiler):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self.problems: list[str] = []

    def template_tokens(self) -> Iterator[Token]:
        """Those inside the outermost `template`, less any under `v-pre`, and the bindings in styles."""
        source, depth, verbatim = self.source, 0, list[str]()
        for token in tokens(
            source, Span(0, len(source)), r"\{\{", lambda start: source.find("}}", start) + 2
        ):
            if isinstance(token, RawElement) and token.tag.name == "style":
                for binding in _STYLE_BINDING.finditer(source, token.start, token.end):
                    self.evaluate(Span(*binding.span(1)))
            name = token.name if isinstance(token, Tag | EndTag) else ""
            opens = isinstance(token, Tag) and not token.empty
            language = self.value(token, "lang") if isinstance(token, Tag) and name == "template" else ""
            if language not in ("", "html"):
                self.problems.append(f"its template is in {language}, which is not read")
            if verbatim or (isinstance(token, Tag) and opens and token.attribute("v-pre")):
                if opens and verbatim[:1] in ([], [name]):
                    verbatim.append(name)
                elif isinstance(token, EndTag) and verbatim[0] == name:
                    verbatim.pop()
                continue
            if depth:
                yield token
            if name == "template":
                depth += opens - isinstance(token, EndTag)

    def embedded(self, code: Span) -> None:
        for inside in self.match(r"\{\{(.*)\}\}", code):
            self.evaluate(inside)

    def element(self, tag: Tag) -> None:
        for name in ("slot-scope", "v-for"):
            if (attribute := tag.attribute(name)) and attribute.value:
                self._scope(name, attribute.value)
        props = [prop for attribute in tag.attributes if (prop := self._attribute(attribute))]
        if component := self._component(tag):
            self.render(component, props)
        else:
            for _, *value in (prop for prop in props if any(isinstance(each, Span) for each in prop)):
                self.evaluate(*value[-1:])
        for attribute in tag.attributes:
            if attribute.name.startswith(("#", "v-slot")) and attribute.value:
                self.bind(attribute.value)

    def _scope(self, name: str, value: Span) -> None:
        if name == "slot-scope":
            self.bind(value)
        elif found := self.match(r"\s*\(?(.*?)\)?\s+(?:in|of)\s+(.*)", value):
            self.loop(found[1:], found[:1])

    def _component(self, tag: Tag) -> list[Piece]:
        """The expression for what a tag renders; none for a native element."""
        if tag.name in ("component", "Component"):
            chosen = tag.attribute(":is", "v-bind:is", "is")
            if chosen is None or chosen.value is None:
                return []
            if chosen.name != "is":
                return ["(", chosen.value, ")"]
            tag = tag._replace(name=self.text(chosen.value), start=chosen.value.start)
        is_native = tag.name[:1].islower() and "-" not in tag.name and "." not in tag.name
        name = tag.name if "." in tag.name else pascal_case(tag.name)
        return [] if is_native or not name or _BUILT_IN_TAGS.fullmatch(name) else [Region(name, tag.start)]

    def _attribute(self, attribute: Attribute) -> list[Piece]:
        """Compile a directive. If the attribute is a prop, give its entry instead."""
        name, start, value = attribute
        if not (directive := _DIRECTIVE.match(name)):
            if name == "ref" and value and _VARIABLE.fullmatch(self.text(value)):
                self.write("$$mention(", value, ");\n")
            return [] if name in _NOT_PROPS else [key(camel_case(name), start), ":", '""']
        kind, argument = directive[1] or _SHORTHANDS[directive[2]], directive[3]
        start += directive.start(3)
        if argument.startswith("["):
            self.evaluate(Span(start + 1, start + len(argument) - 1))
        elif kind == "bind" and argument not in _NOT_PROPS:
            if not argument:
                return ["...", value] if value else []
            if value is None:
                self.evaluate(Region(camel_case(argument), start))
            return [
                key(camel_case(argument), start),
                ":",
                value if value and self.text(value).strip() else "0",
            ]
        if kind not in (*_BUILT_IN_DIRECTIVES, "if", "else-if", "for", "slot", "on"):
            self.write("$$mention(", Region(f"v{pascal_case(kind)}", attribute.start), ");\n")
        if value is None or kind in ("for", "slot") or argument == "is":
            return []
        if kind == "on" and argument:
            self.handler(value)
        elif kind in ("if", "else-if"):
            self.write("if ([", value, "\n]);\n")
        else:
            self.evaluate(value)
        return []
