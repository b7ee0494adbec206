"""Expands a `macro_rules!` of the same file, as text that keeps the lines of the macro's body.

Matching is greedy and never goes back, so a rule that needs more is taken not to match.
"""

from typing import TypeAlias

from tree_sitter import Node

from codegraph.plugin import child, parts

Matched: TypeAlias = "dict[str, str | list[Matched]]"
"""The text of each metavariable. One inside a repetition has what each round matched."""

_SINGLE = ("ident", "tt", "block")
_ANGLES = {"<": 1, "<<": 2, ">": -1, ">>": -2}


def expansions(definition: Node, tokens: Node) -> list[bytes]:
    """What the first rule that matches makes. A body that is one repetition gives a text for each round."""
    for rule in parts(definition):
        left, right, found = child(rule, "left"), child(rule, "right"), dict[str, str | list[Matched]]()
        if left and right and _matches_whole(left, tokens, found):
            inner = _inner(right)
            is_repeated = len(inner) == 1 and inner[0].type == "token_repetition"
            body, rounds = (inner[0], _rounds(inner[0], found)) if is_repeated else (right, [found])
            row, column = _inner(body)[0].start_point if _inner(body) else (0, 0)
            return [("\n" * row + " " * column + _written(_inner(body), each)).encode() for each in rounds]
    return []


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def _inner(group: Node) -> list[Node]:
    """The tokens between the brackets of a tree or a repetition."""
    tokens = [each for each in group.children if not each.is_extra]
    if "repetition" not in group.type:
        return tokens[1:-1]
    return tokens[2 : max((n for n, each in enumerate(tokens) if each.type == ")"), default=0)]


def _separator(repetition: Node) -> str:
    return _text(repetition).rpartition(")")[2][:-1].strip()


def _matches_whole(pattern: Node, tree: Node, found: Matched) -> bool:
    return _match(_inner(pattern), _inner(tree), 0, found, "") == len(_inner(tree))


def _match(patterns: list[Node], tokens: list[Node], at: int, found: Matched, then: str) -> int | None:
    """Where a match that starts `at` ends. `then` is the token that is to follow the last pattern."""
    for pattern, following in zip(patterns, [*map(_text, patterns[1:]), then], strict=False):
        if pattern.type == "token_repetition_pattern":
            at = _repeat(pattern, tokens, at, found)
        elif pattern.type == "token_binding_pattern":
            name, _, fragment = _text(pattern).replace(" ", "").partition(":")
            end = _fragment_end(fragment, tokens, at, following)
            if end == at and fragment != "vis":
                return None
            found[name], at = " ".join(_written(tokens[at:end], {}).split()), end
        elif at < len(tokens) and (
            _text(pattern)[0] == _text(tokens[at])[0] and _matches_whole(pattern, tokens[at], found)
            if pattern.type == "token_tree_pattern"
            else _text(pattern) == _text(tokens[at])
        ):
            at += 1
        else:
            return None
    return at


def _repeat(pattern: Node, tokens: list[Node], at: int, found: Matched) -> int:
    separator, rounds, start = _separator(pattern), list[Matched](), at
    while (
        end := _match(_inner(pattern), tokens, start, one := dict[str, str | list[Matched]](), separator)
    ) and end > start:
        rounds.append(one)
        at, start = end, end + bool(separator)
        if separator and [_text(each) for each in tokens[end:start]] != [separator]:
            break
    found |= dict.fromkeys(_variables(pattern), rounds)
    return at


def _fragment_end(fragment: str, tokens: list[Node], at: int, following: str) -> int:
    texts = [_text(each) for each in tokens[at : at + 2]]
    if fragment == "vis":
        return at + (texts[:1] == ["pub"]) + (texts[:1] == ["pub"] and texts[-1].startswith("("))
    if fragment in _SINGLE or fragment == "lifetime":
        fits = texts and (fragment != "ident" or texts[0].isidentifier())
        return at + 1 + (texts[0] == "'") if fits else at
    depth = 0
    for end in range(at, len(tokens)):
        text = _text(tokens[end])
        if fragment == "item" and text[-1] in ";}":
            return end + 1
        if fragment != "item" and depth <= 0 and text in (",", ";", "=>", following):
            return end
        depth += _ANGLES.get(text, 0) * (fragment != "expr")
    return len(tokens)


def _variables(node: Node) -> list[str]:
    return (
        [_text(node)]
        if node.type == "metavariable"
        else [v for each in node.children for v in _variables(each)]
    )


def _rounds(repetition: Node, found: Matched) -> list[Matched]:
    """What each round of a repetition in the body sees."""
    repeated = [value for name in _variables(repetition) if isinstance(value := found.get(name), list)]
    return [found | {k: v for one in ones for k, v in one.items()} for ones in zip(*repeated, strict=False)]


def _written(tokens: list[Node], found: Matched) -> str:
    """The tokens with their metavariables replaced. Only the first round of a repetition keeps its lines."""
    text = ""
    for before, token in zip([None, *tokens], tokens, strict=False):
        rows = token.start_point[0] - before.end_point[0] if before else 0
        text += "\n" * rows + " " * (
            token.start_point[1] if rows else bool(before and before.end_byte < token.start_byte)
        )
        if token.type == "token_repetition":
            rounds = [_written(_inner(token), each) for each in _rounds(token, found)]
            start = "\n" * (_inner(token)[0].start_point[0] - token.start_point[0]) if rounds else ""
            whole = start + f" {_separator(token)} ".join(
                [*rounds[:1], *[" ".join(r.split()) for r in rounds[1:]]]
            )
            text += whole + "\n" * (_text(token).count("\n") - whole.count("\n"))
        elif token.type == "token_tree":
            text += _written([each for each in token.children if not each.is_extra], found)
        else:
            value = found.get(_text(token), _text(token))
            text += value.replace("$crate", "crate") if isinstance(value, str) else ""
    return text
