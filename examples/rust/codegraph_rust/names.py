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

SELF = type_name("Self")
