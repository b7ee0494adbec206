"""`cfg` predicates, judged for a debug build on 64-bit Linux with some features on."""

import re
from collections.abc import Collection, Iterator

_TOKEN = re.compile(r'\w+\s*=\s*"[^"]*"|\w+|[()]')
_SET = frozenset(
    [
        "unix",
        "debug_assertions",
        'target_os="linux"',
        'target_family="unix"',
        'target_env="gnu"',
        'target_arch="x86_64"',
        'target_endian="little"',
        'target_pointer_width="64"',
        'panic="unwind"',
        "true",
    ]
)


def holds(predicate: str, features: Collection[str]) -> bool:
    """Whether a predicate such as `all(unix, not(feature = "a"))` is true."""
    tokens = ("".join(token.split()) for token in _TOKEN.findall(predicate))
    return all(_values(tokens, _SET.union(f'feature="{name}"' for name in features)))


def needed_features(predicate: str, features: Collection[str]) -> set[str]:
    """The features to turn on, besides these, so that a predicate of test code holds."""
    predicate = re.sub(r'(?<!")\btest\b(?!")', "true", predicate)
    named = re.findall(r'feature\s*=\s*"([^"]*)"', predicate)
    wanted = set(re.findall(r'feature\s*=\s*"([^"]*)"', re.sub(r"not\([^()]*\)", "", predicate)))
    choices = [set(), *({name} for name in named), wanted]
    return next((choice for choice in choices if holds(predicate, {*features, *choice})), set())


def _values(tokens: Iterator[str], options: Collection[str]) -> list[bool]:
    """The value of each predicate up to the closing parenthesis."""
    values = []
    for token in tokens:
        if token == ")":
            break
        if token in ("all", "any", "not"):
            next(tokens, None)
            inner = _values(tokens, options)
            values.append(any(inner) if token == "any" else all(inner) == (token == "all"))
        else:
            values.append(token in options)
    return values
