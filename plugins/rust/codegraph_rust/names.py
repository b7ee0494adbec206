"""Rust's namespaces. Values and methods keep their plain names."""

from functools import partial

from codegraph.plugin import spaced

STUBS = "<rust>"

SHARED = "<shared>"
"""The package through which a crate's files share their macros, and tell each module its parent."""

type_name = partial(spaced, space="type")
macro_name = partial(spaced, space="macro")
field_name = partial(spaced, space="field")
variant_name = partial(spaced, space="variant")

VARIANTS = variant_name("")
"""The member of an enum that holds only its variants, for `use Enum::*`."""

SELF = type_name("Self")

CONDITION = "cfg "
"""Starts a specifier with a predicate and a path on two lines. It means that file if the predicate holds."""

ROOTS = ("lib.rs", "main.rs")

OPERATORS = dict(
    zip(
        ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"],
        ["add", "sub", "mul", "div", "rem", "bitand", "bitor", "bitxor", "shl", "shr"],
        strict=True,
    )
)
"""The method behind each operator."""
