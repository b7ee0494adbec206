"""Lowers one JavaScript or TypeScript file to facts. A file with syntax errors gives what can be read."""

import functools
import importlib.resources
import re

from msgspec.structs import replace
from tree_sitter import Node

from codegraph.plugin import FileFacts, Trait, syntax_problems
from codegraph.plugin.terms import Function, Module, Type

# Importing these modules registers their handlers.
from codegraph_javascript.frontend import (  # noqa: F401
    angular,
    annotations,
    assignments,
    calls,
    classes,
    components,
    conditions,
    declarations,
    expressions,
    jsx,
    modules,
    objects,
    statements,
    vue,
)
from codegraph_javascript.frontend.lowering import Lowering
from codegraph_javascript.frontend.members import extension_key
from codegraph_javascript.frontend.parsing import parse_file
from codegraph_javascript.names import AUTO_IMPORTS, NUXT, SCRIPTS, STUBS, type_name
from codegraph_javascript.runners import is_test_file

_RUNS_ITSELF = re.compile(rb"\A#!|require\.main\s*===?\s*module\b|import\.meta\.main\b")


def extract(path: str, source: bytes, extension: str) -> FileFacts:
    """The facts of one file or stub, in the dialect that `extension` names."""
    root = parse_file(source, extension)
    b = Lowering(path, source, extension, module=_module_name(path), is_test=is_test_file(path, source))
    b.problems += syntax_problems(root)
    if _RUNS_ITSELF.search(source):
        b.module.traits += (Trait.ENTRY,)
    if path.lower().endswith((".vue", ".svelte")):
        _lower_component_file(b, root)
    else:
        declarations.run_block(b, root)
    vue.share_auto_imports(b)
    modules.close_exports(b)
    modules.mark_type_imports(b)
    _close_shapes(b)
    _share_globals(b)
    _mark_exported(b)
    return b.finish()


def _lower_component_file(b: Lowering, root: Node) -> None:
    component, is_vue = components.begin_file(b, root), b.path.lower().endswith(".vue")
    declarations.hoist(b, root.named_children)
    if not is_vue:
        components.bind_stores(b)
    for statement in root.named_children:
        if statement.type == "export_statement" and statement.child_by_field_name("value"):
            vue.lower_default(b, component, statement)
        else:
            b.lower(statement)
    (vue.end_component if is_vue else components.take_exports)(b, component)
    components.end_file(b, component)


def _module_name(path: str) -> str:
    stem = re.sub(r"(\.d)?\.\w+$", "", path)
    if path.startswith(STUBS):
        return "" if stem.endswith("/prelude") else stem.partition("/")[2].replace("/", ":")
    return stem.replace("/", ".")


def _close_shapes(b: Lowering) -> None:
    for shape in b.open_shapes:
        key = extension_key(shape.prefix) if shape.public and shape.prefix and not b.is_stub else ""
        bases, members = tuple(shape.bases), b.open(shape).ref
        closed = Type(shape.symbol, members, bases, shape.type_parameters, shape.interface, extension_key=key)
        b.fill(shape.type, replace(closed, decorators=shape.decorators) if shape.decorators else closed)
        if isinstance(function := b.terms[shape.function], Function):
            b.fill(shape.function, replace(function, members=shape.type))


def _share_globals(b: Lowering) -> None:
    """Let every file see what scripts and `declare global` blocks declare, unless it is built in."""
    if b.is_stub:
        if not b.is_module:
            b.exports = b.module_scope
        return
    b.module_scope.fallbacks += [b.add(Module(each)) for each in (SCRIPTS, AUTO_IMPORTS, NUXT)]
    is_script = not b.is_module and not b.module.is_test
    names = set(b.module_scope.bindings) if is_script else b.global_names
    if shared := sorted(names - _builtin_names()):
        b.join_package(SCRIPTS, shared)


@functools.cache
def _builtin_names() -> frozenset[str]:
    prelude = (importlib.resources.files("codegraph_javascript") / "stubs/prelude.d.ts").read_text("utf-8")
    names = re.findall(r"^(?:declare )?(?:class|interface|type|function) (\w+)", prelude, re.MULTILINE)
    names += re.findall(r"\w+", " ".join(re.findall(r"^declare var ([^;]*);", prelude, re.MULTILINE)))
    return frozenset((*names, *map(type_name, names)))


def _mark_exported(b: Lowering) -> None:
    for definition in b.definitions.values():
        if definition.parent == "" and definition.qualified_name in b.exported_names:
            definition.exported = True
    for member in b.public_members:
        member.exported = b.definitions[member.parent or ""].exported
