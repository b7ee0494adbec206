"""Rust for codegraph. Importing it loads neither the frontend nor the grammar."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from codegraph import plugin
from codegraph.plugin import Candidate, FileFacts, Language, Layout, Location, Projection, Rules, Symbol
from codegraph_rust import cargo
from codegraph_rust.names import STUBS, type_name

if TYPE_CHECKING:
    from codegraph.plugin.typesystems import TypeSystem


class Rust(Language):
    """Rust, with Cargo packages and workspaces."""

    name = "rust"
    extensions = (".rs",)
    api_version = 2
    grammars = ("tree-sitter-rust",)
    manifests = ("Cargo.toml",)
    dependency_folders = ("target/CACHEDIR.TAG", "vendor/*/.cargo-checksum.json")
    rules = Rules(
        prelude=f"{STUBS}/prelude.rs",
        root_type=type_name("Any"),
        calling_constructs=True,
        explicit_receiver=True,
        projections={
            "?": Projection(("unwrap",)),
            "*": Projection(("deref",), keep=True),
            "await": Projection(("awaited",), keep=True),
            "for": Projection(("into_iter", "next", "unwrap")),
            "index": Projection(("index",)),
        },
    )

    def type_system(self) -> "TypeSystem":
        from codegraph.plugin.typesystems import Traits

        return Traits()

    def extract(self, path: str, source: bytes) -> FileFacts:
        from codegraph_rust.modules import extract

        return extract(path, source)

    def stubs(self) -> Mapping[str, bytes]:
        return plugin.packaged_stubs(__name__, STUBS)

    def read_manifest(self, path: str, text: str) -> Any:
        return cargo.read_manifest(path, text)

    def configure(self, manifests: Mapping[str, Any], settings: Mapping[str, Any]) -> cargo.Workspace:
        return cargo.Workspace(manifests)

    def locate(self, specifier: str, folder: str, layout: Layout) -> Location | None:
        workspace: cargo.Workspace = layout.config
        return workspace.locate(specifier, folder, layout)

    def choose(
        self, importer: Candidate, candidates: Sequence[Candidate], config: cargo.Workspace
    ) -> tuple[Sequence[Candidate], Sequence[Candidate]]:
        return config.nearest(importer, candidates), ()

    def entry_points(self, layout: Layout) -> Iterable[tuple[str, str]]:
        return [(package["root"], "") for package in layout.config.packages.values()]

    def test_commands(self, tests: Sequence[Symbol], config: cargo.Workspace) -> list[list[str]]:
        return config.test_commands(tests)


@plugin.hookimpl
def register_languages(register: Callable[[Language], None]) -> None:
    register(Rust())
