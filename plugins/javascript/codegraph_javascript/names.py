"""Names and specifiers that no source spells, on which the frontend, the stubs and the rules agree."""

from codegraph.plugin import spaced

DEFAULT = spaced("", "default")
DEFAULT_TYPE = spaced("", "default type")
COMMONJS = spaced("", "commonjs")
"""What `module.exports = ...` or `export = ...` puts in place of the module."""

CALL = "()"
"""The member that a call signature declares."""
INDEX = "[]"
"""The member that an index signature declares."""

ANY = "[any]"
"""The same, for every name that the type does not declare."""
THIS = "[this]"
"""The property in which a function type keeps the type of its `this`."""

SPREAD = "[...]"
"""The member that marks an object literal which takes properties from another object."""

STUBS = "<javascript>"
PRELUDE = "codegraph:prelude"
SCRIPTS = "codegraph:scripts"
"""The package of the global names that the repository declares."""
FILE = "codegraph:file:"
"""Prefixes the path of a module that refers to itself."""
REQUIRED = "codegraph:required:"
"""Prefixes a package's name where `require` loads it, since the package may then give another file."""
DECLARATIONS = "codegraph:declarations:"
"""Prefixes the path of a JavaScript file, for the declaration file beside it."""
GLOBAL = "codegraph:global:"
"""Prefixes a built-in name of which the prelude knows nothing more."""

TYPESCRIPT = (".ts", ".tsx", ".mts", ".cts")
JAVASCRIPT = (".js", ".jsx", ".mjs", ".cjs")


def is_relative(specifier: str) -> bool:
    """Whether a specifier is a path from the importer's folder."""
    return specifier in (".", "..") or specifier.startswith(("./", "../"))


def type_name(name: str) -> str:
    """`name` among types, which may share their names with values."""
    return spaced(name, "type")
