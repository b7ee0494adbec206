"""What the core needs to know about Go. Importing it loads neither the frontend nor the grammar."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from codegraph.plugin import (
    Candidate,
    FileFacts,
    Language,
    Layout,
    Location,
    MemberOrder,
    Projection,
    Rules,
    Selection,
    grammar,
    packaged_stubs,
    parse,
)
from codegraph.plugin.checks import Checks
from codegraph_go import constraints, modules, runners
from codegraph_go.names import PRELUDE, STUBS, member_name

if TYPE_CHECKING:
    from tree_sitter import Node


@attrs.frozen
class Config:
    """The repository's modules, and the tags of the build whose variants are the exact ones."""

    workspace: modules.Workspace
    build: constraints.Build


def _field(name: str) -> Projection:
    """The prelude's containers hold their parts in unexported fields, which no other package can name."""
    return Projection((member_name(name, STUBS),))


class Go(Language):
    """Go, with modules, workspaces and build constraints."""

    name = "go"
    api_version = 2
    extensions = (".go",)
    settings = ("build_tags",)
    grammars = ("tree-sitter-go",)
    manifests = ("go.mod", "go.work")
    dependency_folders = ("vendor/modules.txt", "vendor/vendor.json")
    rules = Rules(
        prelude=PRELUDE,
        null_types=frozenset({"nil"}),
        member_order=MemberOrder.SHALLOWEST,
        explicit_receiver=True,
        typed_externals=True,
        structural_interfaces=True,
        projections={"index": _field("element"), "key": _field("key"), "item": Projection((), keep=True)},
    )

    def checks(self) -> Checks:
        from codegraph_go.checks import GoChecks

        return GoChecks()

    def extract(self, path: str, source: bytes) -> FileFacts:
        from codegraph_go.frontend import extract

        return extract(path, source)

    def stubs(self) -> Mapping[str, bytes]:
        return packaged_stubs(__package__, STUBS)

    def read_manifest(self, path: str, text: str) -> Any:
        return modules.read_manifest(path, text)

    def configure(self, manifests: Mapping[str, Any], settings: Mapping[str, Any]) -> Config:
        return Config(modules.Workspace(manifests), constraints.build_for(settings.get("build_tags", ())))

    def parse(self, source: bytes, extension: str) -> "Node":
        return parse(grammar("tree_sitter_go"), source)

    def locate(self, specifier: str, folder: str, layout: Layout) -> Location | None:
        config: Config = layout.config
        return config.workspace.locate(specifier, folder, layout)

    def choose(
        self, importer: Candidate, candidates: Sequence[Candidate], config: Config
    ) -> tuple[Sequence[Candidate], Sequence[Candidate]]:
        visible = [file for file in candidates if runners.is_visible(file.path, importer.path)]
        return constraints.choose(importer, visible, config.build)

    def test_commands(self, tests: Selection, config: Config) -> list[list[str]]:
        return runners.commands(tests, config.workspace, config.build)
