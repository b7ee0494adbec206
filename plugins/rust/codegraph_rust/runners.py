"""The `cargo test` commands that run given tests.

A test's name starts with the path of its module, and it is compiled only if each `cfg` on that path holds.
Both are read from the `mod` declarations that lead to its file.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from codegraph.plugin import Breadth, Selection, Symbol, child, grammar, join_path, parse
from codegraph_rust.conditions import needed_features
from codegraph_rust.modules import Workspace

_FOLDERS = {"bin": "src/bin", "test": "tests", "example": "examples", "bench": "benches"}
_CFG = re.compile(r"(?s)#!?\[cfg\((.*)\)\]")


class Module(NamedTuple):
    """A file's path in its crate as far as it is known, the `cfg` on the way, and the topmost file found."""

    path: tuple[str, ...]
    conditions: tuple[str, ...]
    root: str


def commands(tests: Selection, workspace: Workspace) -> list[list[str]]:
    """One command for each target and set of features. Cargo runs each test whose name holds a filter."""
    groups: dict[tuple[str, ...], set[str]] = defaultdict(set)
    by_file: dict[str, list[Symbol]] = defaultdict(list)
    for test in tests:
        by_file[test.file].append(test)
    for file, cases in by_file.items():
        if (home := workspace.home(file)) is None:
            continue
        module, tree = _module(tests, file), _parsed(tests, file)
        target, required = _target(workspace, home, module.root)
        for test in cases:
            name = test.qualified_name.split(".")
            predicate = ",".join([*module.conditions, *_conditions(tree, name)])
            features = {*required, *needed_features(predicate, workspace.features(home, *required))}
            command = (
                *["--manifest-path", f"./{join_path(home, 'Cargo.toml')}"],
                *(target if tests.breadth < Breadth.FOLDERS else ["--all-targets"]),
                *["--features", ",".join(sorted(features))] * bool(features),
            )
            path = (*module.path, *name) if tests.breadth is Breadth.TESTS else (*module.path, "")
            groups[command].add("::".join(path) if tests.breadth < Breadth.FOLDERS else "")
    return [
        ["cargo", "test", *command, *([] if "" in filters else ["--", *sorted(filters)])]
        for command, filters in sorted(groups.items())
    ]


def _target(workspace: Workspace, home: str, root: str) -> tuple[list[str], list[str]]:
    """The flags that pick the target whose root is this file, and the features that it requires."""
    package, relative = workspace.packages[home], posixpath.relpath(root, home or ".")
    if root == package["root"]:
        return ["--lib"], []
    usual = re.fullmatch(rf"({'|'.join(_FOLDERS.values())})/([^/]+?)(/main)?\.rs", relative)
    for kind, name, path, required in package["targets"]:
        if posixpath.normpath(path) == relative or (
            not path and usual and usual.group(1, 2) == (_FOLDERS[kind], name)
        ):
            return [f"--{kind}", name], required
    kinds = [kind for kind, folder in _FOLDERS.items() if usual and usual[1] == folder]
    if usual and kinds:
        return [f"--{kinds[0]}", usual[2]], []
    return ["--bins" if relative == "src/main.rs" else "--all-targets"], []


def _module(tests: Selection, file: str) -> Module:
    folder, name = posixpath.split(file.removesuffix(".rs").removesuffix("/mod"))
    parents = [join_path(folder, each) for each in ("lib.rs", "main.rs", "mod.rs")] + [f"{folder}.rs"]
    for parent in parents:
        if parent != file and re.search(rf"\bmod {re.escape(name)};", tests.read(parent) or ""):
            outer = _module(tests, parent)
            conditions = (*outer.conditions, *_conditions(_parsed(tests, parent), [name]))
            return Module((*outer.path, name), conditions, outer.root)
    return Module((), (), file)


def _parsed(tests: Selection, file: str) -> Node:
    return parse(grammar("tree_sitter_rust"), (tests.read(file) or "").encode())


def _conditions(body: Node | None, path: list[str]) -> Iterator[str]:
    """The predicates of a body's `#![cfg]`, and of the `#[cfg]` of the items along a path in it."""
    pending: list[str] = []
    for node in body.named_children if body and path else ():
        if node.type.endswith("attribute_item"):
            found = _CFG.findall((node.text or b"").decode())
            pending += found
            yield from found if node.type == "inner_attribute_item" else ()
        elif not node.is_extra:
            if (name := child(node, "name")) and name.text == path[0].encode():
                yield from (*pending, *_conditions(child(node, "body"), path[1:]))
            pending = []
