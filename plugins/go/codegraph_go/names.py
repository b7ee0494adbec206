"""How packages and members are named, where the frontend and the module locator must agree."""

import re

from codegraph.plugin import spaced

STUBS = "<go>"
PRELUDE = "builtin"

OWN_PACKAGE = "="
"""Starts a specifier that is a package's name already. No import path can start so."""

_MAJOR_VERSION = re.compile(r"[./]v\d+$")


def package_of(path: str, clause: str) -> str:
    """The package of a file that says `package clause`: its folder, marked if nothing can import it.

    So a generator script or an external test shares no names with the library beside it.
    """
    folder = path.rpartition("/")[0] or "."
    apart = clause == "main" or (clause.endswith("_test") and is_test_file(path))
    return f"{folder}:{clause}" if apart else folder


def member_name(name: str, package: str) -> str:
    """The name of a field or method. An unexported one differs from its namesake in another package."""
    return name if is_exported(name) else spaced(name, package)


def is_exported(name: str) -> bool:
    return name[:1].isupper()


def is_test_file(path: str) -> bool:
    return path.lower().endswith("_test.go")


def likely_names(import_path: str) -> list[str]:
    """The names that a package which we cannot read may declare, by convention, likeliest first."""
    last = _MAJOR_VERSION.sub("", import_path).rpartition("/")[2]
    words = [word for word in re.split(r"[-.]", last) if word not in ("go", "golang")]
    names = [
        last,
        "".join(words),
        *reversed(words),
        re.sub(r"[-.]", "", last),
        import_path.rpartition("/")[2],
    ]
    return [name for name in dict.fromkeys(names) if name.isidentifier()]
