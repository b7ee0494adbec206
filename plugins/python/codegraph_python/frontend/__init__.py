"""The frontend: one pass over a file's syntax tree that lowers it to facts.

Each module holds the handlers of one family of syntax forms, and registers them with `lowering`.
"""

from codegraph.plugin import FileFacts, SymbolKind
from codegraph.plugin.terms import Possibly
from codegraph_python.frontend import (  # noqa: F401
    assignments,
    calls,
    conditions,
    containers,
    expressions,
    functions,
    imports,
    operators,
    patterns,
    statements,
)
from codegraph_python.frontend.lowering import Lowering, is_special
from codegraph_python.frontend.repair import parse_tolerantly
from codegraph_python.frontend.strings import docstring
from codegraph_python.modules import packages_opened_by


def extract(path: str, source: bytes) -> FileFacts:
    """The facts of one file."""
    root, source, problems = parse_tolerantly(source)
    b = Lowering(path, source)
    b.problems += problems
    b.module.doc = docstring(b, root)
    if not b.is_stub:
        for package in packages_opened_by(path):
            b.open_package(package)
    b.lower_children(root)
    if "__getattr__" in b.module_scope.bindings:
        # A module that loads its names lazily lists them in its `.pyi`.
        b.module_scope.fallbacks += [b.twin(b.module), *[b.add(Possibly(each)) for each in b.delegates]]
    _mark_exported(b)
    return b.finish()


def _mark_exported(b: Lowering) -> None:
    """A name is exported if `__all__` lists it or, failing that list, if it is not private."""
    public = b.module_scope.public
    for definition in b.definitions.values():
        if definition.parent is None:
            continue
        name, parent = definition.name, b.definitions[definition.parent]
        if parent is b.module and public is not None:
            definition.exported = name in public
        elif parent.exported and parent.kind not in (SymbolKind.FUNCTION, SymbolKind.METHOD):
            definition.exported = not name.startswith("_") or (is_special(name) and parent is not b.module)
