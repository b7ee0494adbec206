"""Source with line numbers and, through Pygments, which comes with IPython, in colour."""

from collections.abc import Iterator

from codegraph.limits import HTML_SOURCE_LINES, HTML_TEXT_CHARACTERS
from codegraph.model import Symbol
from codegraph.present.extras import optional
from codegraph.present.html.markup import Content, Markup, joined, tag
from codegraph.present.words import counted

_CLASSES = {
    "Token.Comment": "comment",
    "Token.Keyword": "keyword",
    "Token.Operator.Word": "keyword",
    "Token.Literal.String": "string",
    "Token.Literal": "literal",
    "Token.Name.Decorator": "literal",
    "Token.Name.Function": "function",
    "Token.Name.Class": "function",
}


def listing(source: str, symbol: Symbol) -> Markup:
    """The start of a symbol's source. It says how many of the symbol's lines are not shown."""
    given = source.split("\n")[:HTML_SOURCE_LINES] if source else []
    text = "\n".join(line[:HTML_TEXT_CHARACTERS] + "…" * (len(line) > HTML_TEXT_CHARACTERS) for line in given)
    lines: list[list[Content]] = [[]]
    for style, token in _tokens(text, symbol.file):
        for number, piece in enumerate(token.split("\n")):
            if number:
                lines.append([])
            lines[-1].append(tag(f"span.{style}", piece) if style and piece else piece)
    numbered = [(tag("span.n", str(n)), line, "\n") for n, line in enumerate(lines, symbol.start_line)]
    rest = symbol.end_line - symbol.start_line + 1 - len(given) if symbol.file else 0
    note = tag("div.soft", f"… {counted(rest, 'line')} not shown") if rest > 0 else None
    return joined([tag("pre", numbered) if given else None, note])


def _tokens(text: str, path: str) -> Iterator[tuple[str, str]]:
    lexers = optional("pygments.lexers", "Highlighted source")
    lexer = lexers.find_lexer_class_for_filename(path) or lexers.TextLexer
    for kind, token in lexer(stripnl=False, ensurenl=False).get_tokens(text):
        yield next((style for name, style in _CLASSES.items() if str(kind).startswith(name)), ""), token
