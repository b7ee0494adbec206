"""What the rules for PHP share: classes and methods by name, and the inflection of names."""

import re
from collections.abc import Iterator

from codegraph.plugin import Expression, Use, packaged_stubs
from codegraph.plugin.findings import Claim, Effect, Template
from codegraph_php.names import STUBS, Space, dotted, member_of, method_name

_UNCOUNTED = r"(?:^|_)(?:audio|data|equipment|feedback|information|media|metadata|money|news|series|staff)$"
_IRREGULAR = {"person": "people", "child": "children", "man": "men", "woman": "women", "medium": "media"}
_PLURALS = {
    r"([^aeiou])y$": r"\1ies",
    r"sis$": "ses",
    r"quiz$": "quizzes",
    r"(s|x|z|ch|sh)$": r"\1es",
    "$": "s",
}
_SINGULARS = {r"([^aeiou])ies$": r"\1y", r"(ss|us|x|z|ch|sh)es$": r"\1", r"(?<!s)s$": ""}


def stubs(*names: str) -> dict[str, bytes]:
    """Some of the frameworks' stubs."""
    packaged = packaged_stubs(__package__, STUBS)
    return {path: packaged[path] for path in (f"{STUBS}/{name}.php" for name in names)}


def class_named(use: Use, name: str) -> Expression:
    """The repository's class with a full name."""
    return use.module(Space.CLASS + dotted(name)).field(member_of(Space.CLASS, dotted(name)))


def method(owner: Expression, name: str) -> Expression:
    """A method that a class declares or inherits from the repository."""
    return owner.field(method_name(name))


def texts(listed: Expression) -> list[str]:
    """The constant strings of an array, or the one string that is given in its place."""
    return [item.text for item in listed.items if item.text is not None]


def effect(kind: str, position: int, verb: str, use: Use) -> Iterator[Claim]:
    """The rule for a call whose argument is the text of an effect."""
    for text in use.argument(position).templates if kind == "request" else [use.argument(position).template]:
        yield from [Effect(kind, text, (verb,) * bool(verb))] if text else ()


def request(use: Use) -> Iterator[Claim]:
    """The rule for a method that takes a verb and a URL."""
    verb: Template = use.argument(0, "method").template
    yield from (Effect("request", url, verb) for url in use.argument(1, "uri", "url").templates)


def snake(name: str) -> str:
    """`BlogPost` is `blog_post`."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


def plural(name: str) -> str:
    """The plural of a name in snake case, for regular English and a few common exceptions."""
    start, separator, word = name.rpartition("_")
    if word in _IRREGULAR:
        return start + separator + _IRREGULAR[word]
    is_plural = re.search(_UNCOUNTED, name) or re.search(r"[^suai]s$", name)
    return name if is_plural else _inflected(name, _PLURALS)


def singular(name: str) -> str:
    """The reverse of `plural`."""
    irregular = [one for one, many in _IRREGULAR.items() if many == name]
    return (
        name if re.search(_UNCOUNTED, name) else irregular[0] if irregular else _inflected(name, _SINGULARS)
    )


def _inflected(name: str, endings: dict[str, str]) -> str:
    changed = (
        re.sub(ending, new, name, count=1) for ending, new in endings.items() if re.search(ending, name)
    )
    return next(changed, name)
