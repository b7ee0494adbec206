"""Names and specifiers that no source spells, on which the frontend, the stubs and the rules agree."""

import re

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

TO_PRIMITIVE = ("[Symbol.toPrimitive]", "toString", "valueOf")
"""The methods that turn an object into text, in the order in which they are tried."""
DISPOSERS = ("[Symbol.dispose]", "[Symbol.asyncDispose]")

STUBS = "<javascript>"
PRELUDE = "codegraph:prelude"
SCRIPTS = "codegraph:scripts"
"""The package of the global names that the repository declares."""
COMPONENTS = "codegraph:components"
"""The package of the components, directives and pipes that any template may name."""
TEMPLATES = "codegraph:templates"
"""The package of the classes whose template is a file of its own, by that file's path."""
AUTO_IMPORTS = "codegraph:auto:"
"""What a file may use with no import. Followed by a folder, the package of what is offered below it."""
NUXT = "codegraph:nuxt"
"""Nuxt's own functions, in a project that uses it."""
FILE = "codegraph:file:"
"""Prefixes the path of a module that refers to itself."""
REQUIRED = "codegraph:required:"
"""Prefixes a package's name where `require` loads it, since the package may then give another file."""
DECLARATIONS = "codegraph:declarations:"
"""Prefixes the path of a JavaScript file, for the declaration file beside it."""
GLOBAL = "codegraph:global:"
"""Prefixes a built-in name of which the prelude knows nothing more."""

SAME_LIBRARY = dict.fromkeys(
    ("@vue/composition-api", "@nuxtjs/composition-api", "vue-demi", "#imports"), "vue"
)
"""Modules that re-export a library which has a stub."""

TYPESCRIPT = (".ts", ".tsx", ".mts", ".cts")
JAVASCRIPT = (".js", ".jsx", ".mjs", ".cjs")


def is_relative(specifier: str) -> bool:
    """Whether a specifier is a path from the importer's folder."""
    return specifier in (".", "..") or specifier.startswith(("./", "../"))


def type_name(name: str) -> str:
    """`name` among types, which may share their names with values."""
    return spaced(name, "type")


def short_tag(name: str) -> str:
    """`name` among the tags that components get from their file's name alone, without their folders."""
    return spaced(name, "short tag")


def pascal_case(name: str) -> str:
    """`my-button` as `MyButton`."""
    return "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", name))


def camel_case(name: str) -> str:
    """`model-value` as `modelValue`."""
    return re.sub(r"-(\w)", lambda match: match[1].upper(), name)
