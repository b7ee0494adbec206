"""Names as terms spell them: with marks for a namespace, for ignoring case, or for a pattern."""

_SPACE = "\x1f"
_CASELESS = "\x1d"
_PATTERN = _SPACE + "*"


def spaced(name: str, space: str) -> str:
    """`name` in a namespace of its own, for languages where a type or method may share a value's name.

    An empty name marks something that has no name in the source, such as a default export. Looking
    it up on an external module gives that module.
    """
    return f"{name}{_SPACE}{space}"


def name_pattern(prefix: str, suffix: str = "") -> str:
    """A name for a `Member` that stands for every member whose name starts and ends so.

    Wrap it in `spaced` or `caseless` as the members' names are.
    """
    return spaced(f"{prefix}*{suffix}", "*")


def pattern_ends(name: str) -> list[str] | None:
    """The prefix and suffix of a `name_pattern`, as keys are spelled; None for any other name."""
    return binding_key(name).replace(_PATTERN, "", 1).split("*", 1) if _PATTERN in name else None


def extension_name(name: str) -> str:
    """The name to bind an extension method to, so that `Builder.extensible_member` finds it as `name`."""
    return spaced(name, "extension")


def caseless(name: str) -> str:
    """`name`, made to match every other caseless name that differs from it only in case."""
    return spaced(name, _CASELESS)


def binding_key(name: str) -> str:
    """The key of `name` in a scope or a package."""
    return name.lower() if _CASELESS in name else name


def plain(name: str) -> str:
    """A name without its namespace."""
    return name.partition(_SPACE)[0]
