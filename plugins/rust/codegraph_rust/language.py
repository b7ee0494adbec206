"""What the core needs to know about Rust. Importing it loads neither the frontend nor the grammar."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from codegraph.plugin import (
    Candidate,
    FileFacts,
    Language,
    Layout,
    Location,
    Projection,
    Rules,
    Selection,
    packaged_stubs,
)
from codegraph_rust.names import STUBS, type_name

if TYPE_CHECKING:
    from tree_sitter import Node

    from codegraph.plugin.checks import Checks
    from codegraph.plugin.typesystems import TypeSystem
    from codegraph_rust.modules import Workspace


class Rust(Language):
    """Rust, with Cargo packages, workspaces and features."""

    name = "rust"
    api_version = 2
    extensions = (".rs",)
    settings = ("cargo_features",)
    grammars = ("tree-sitter-rust",)
    manifests = ("Cargo.toml",)
    dependency_folders = ("target/CACHEDIR.TAG", "vendor/*/.cargo-checksum.json")
    rules = Rules(
        prelude=f"{STUBS}/prelude.rs",
        root_type=type_name("Any"),
        calling_constructs=True,
        explicit_receiver=True,
        call_member="called",
        projections={
            "?": Projection(("branch",), keep=True),
            "ready": Projection(("ready",), keep=True),
            "error": Projection(("unwrap_err",)),
            "*": Projection(("deref",), keep=True),
            "await": Projection(("awaited",), keep=True),
            "for": Projection(("into_iter", "next", "unwrap")),
            "index": Projection(("index",)),
        },
    )

    def type_system(self) -> "TypeSystem":
        from codegraph.plugin.typesystems import Traits

        return Traits()

    def checks(self) -> "Checks":
        from codegraph_rust.checks import RustChecks

        return RustChecks()

    def extract(self, path: str, source: bytes) -> FileFacts:
        from codegraph_rust.frontend import extract

        return extract(path, source)

    def parse(self, source: bytes, extension: str) -> "Node":
        from codegraph_rust.syntax import with_macros_as_calls

        return with_macros_as_calls(source)

    def stubs(self) -> Mapping[str, bytes]:
        return packaged_stubs(__package__, STUBS)

    def read_manifest(self, path: str, text: str) -> Any:
        from codegraph_rust.modules import read_manifest

        return read_manifest(path, text)

    def configure(self, manifests: Mapping[str, Any], settings: Mapping[str, Any]) -> "Workspace":
        from codegraph_rust.modules import Workspace

        return Workspace(manifests, settings.get("cargo_features", ()))

    def locate(self, specifier: str, folder: str, layout: Layout) -> Location | None:
        workspace: Workspace = layout.config
        return workspace.locate(specifier, folder, layout)

    def choose(
        self, importer: Candidate, candidates: Sequence[Candidate], config: "Workspace"
    ) -> tuple[Sequence[Candidate], Sequence[Candidate]]:
        return config.nearest(importer, candidates), ()

    def entry_points(self, layout: Layout) -> Iterable[tuple[str, str]]:
        return [(package["root"], "") for package in layout.config.packages.values()]

    def test_commands(self, tests: Selection, config: "Workspace") -> list[list[str]]:
        from codegraph_rust.runners import commands

        return commands(tests, config)
