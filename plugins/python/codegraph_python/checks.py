"""What Python or its type checkers refuse: mixed basic types, and a coroutine that nothing awaits."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import ClassVar

from codegraph.plugin import Symbol, grammar, parse
from codegraph.plugin.checks import Checks, Fate, Usage, calls_at

_FATES = {
    "await": Fate.AWAITED,
    **dict.fromkeys(["assignment", "named_expression", "return_statement", "keyword_argument"], Fate.KEPT),
    **dict.fromkeys(["argument_list", "pair", "list", "tuple", "expression_list"], Fate.KEPT),
    **dict.fromkeys(["lambda", "list_comprehension", "generator_expression", "yield"], Fate.HANDED_ON),
}
"""Anywhere else the result is needed at once. That includes a bare statement: its coroutine never runs."""


class PythonChecks(Checks):
    """A class is abstract for as long as it has an abstract member."""

    basic_types: ClassVar = {
        **dict.fromkeys(["bool", "int", "float", "complex"], "number"),
        **{name: name for name in ("str", "bytes", "list", "dict", "set")},
    }
    checks_instantiation = True

    def initialisers(self, module: Symbol) -> list[str]:
        count = module.qualified_name.count(".") + module.name.startswith("__init__.")
        return [str(folder / "__init__.py") for folder in PurePosixPath(module.file).parents[:count]]

    def usages(self, path: str, source: bytes, places: Sequence[tuple[int, int]]) -> Iterator[Usage | None]:
        root = parse(grammar("tree_sitter_python"), source)
        wrappers = ["parenthesized_expression", "conditional_expression", "boolean_operator"]
        for found in calls_at(root, source, places, "call", wrappers):
            yield found and Usage(_FATES.get(found[1].type, Fate.CONSUMED))
