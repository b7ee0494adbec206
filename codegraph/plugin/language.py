"""What a language plugin provides: a frontend, a way to find modules, stubs, and rules as data.

Nothing here receives the graph or reads the repository.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

import attrs

from codegraph.model import Tier
from codegraph.plugin.facts import FileFacts
from codegraph.plugin.selection import Selection

if TYPE_CHECKING:
    from tree_sitter import Node

    from codegraph.plugin.checks import Checks
    from codegraph.plugin.typesystems import TypeSystem

API_VERSION = 2
"""The version of the plugin API. It rises when a plugin that was right before would no longer be."""


class MemberOrder(StrEnum):
    """The order in which bases are searched for a member."""

    C3 = "c3"
    CLASSES_FIRST = "classes_first"
    SHALLOWEST = "shallowest"


@attrs.frozen
class Projection:
    """How to take a part of a value: read each of `steps` as a member, and call it if it is a method.

    With `keep`, a value that lacks the first step is its own projection, as with `await`.
    """

    steps: tuple[str, ...]
    keep: bool = False


@attrs.frozen
class Rules:
    """The names and conventions of a language. Types are named as the prelude binds them."""

    prelude: str = ""
    """The specifier of the stub module whose names need no import. Any other free name is undefined."""
    root_type: str = ""
    """Supplies the members that every object has, and accepts every argument."""
    function_type: str = ""
    """Supplies the members of functions. In its stub, `Self` is the function."""
    tuple_type: str = ""
    """Supplies the members of tuples. Its one type parameter takes their items."""
    null_types: frozenset[str] = frozenset()
    """Have no members, and fit every parameter that is not primitive."""

    constructors: tuple[str, ...] = ()
    """The members that run when a class is instantiated."""
    call_member: str = ""
    """The member that runs when an object is called."""
    calling_constructs: bool = False
    """Whether a plain call of a class instantiates it. Otherwise it is a conversion."""
    member_order: MemberOrder = MemberOrder.CLASSES_FIRST
    explicit_receiver: bool = False
    """Whether a method reached through its class takes the receiver as its first argument."""

    structural_interfaces: bool = False
    """Whether to look for the published interfaces that each type satisfies by its methods."""
    typed_externals: bool = False
    """Whether the result of an external call is surely external, unless generics carry ours through."""
    compilation_imports: bool = False
    """Whether module scopes fall back on `Builder.compilation_scope` and `Language.implicit_imports`."""
    projections: Mapping[str, Projection] = attrs.field(factory=dict)
    """The meaning of each `Project.operation`, in terms of members."""


@attrs.frozen
class File:
    """A module that is one file."""

    path: str


@attrs.frozen
class Package:
    """A module made of the files that call `Builder.join_package` with this name."""

    name: str
    with_subpackages: bool = False
    """Whether a wildcard import of it also takes what `Language.locate_inside` finds in the repository."""


@attrs.frozen
class Outside:
    """A module of the standard library or a dependency, by its qualified name."""

    name: str


Location = File | Package | Outside
"""Where an import leads."""


class Layout(Protocol):
    """What a language may ask about the repository. Each answer is recorded, so refresh stays right."""

    @property
    def config(self) -> Any:
        """What `Language.configure` returned."""

    def has_file(self, path: str) -> bool:
        """Whether a source file or stub is indexed at `path`."""

    def has_package(self, name: str) -> bool:
        """Whether any file has joined or opened the package."""


@attrs.frozen
class Candidate:
    """A file, as `Language.choose` sees it."""

    path: str
    tags: tuple[str, ...]


class Language(ABC):
    """One language. Subclass it, and register an instance from the `register_languages` hook."""

    name: ClassVar[str]
    extensions: ClassVar[tuple[str, ...]]
    """In lower case, with the dot."""
    file_names: ClassVar[tuple[str, ...]] = ()
    """Patterns for the names of further source files, such as `Rakefile`. They come before extensions."""
    interpreters: ClassVar[tuple[str, ...]] = ()
    """The programs, less any version, whose `#!` line marks a file with no extension as its own."""
    settings: ClassVar[tuple[str, ...]] = ()
    """The names of the settings that `configure` reads. One that nothing declares is refused."""
    version: ClassVar[str] = "1"
    """Part of the cache key, with the plugin's source files and the versions of `grammars`."""
    api_version: ClassVar[int] = 1
    """The `API_VERSION` that it was written for, as a number. With any other, it is not loaded."""
    grammars: ClassVar[tuple[str, ...]] = ()
    """The distributions that hold its grammars."""
    manifests: ClassVar[tuple[str, ...]] = ()
    """Patterns for the file names that `read_manifest` takes."""
    dependency_folders: ClassVar[tuple[str, ...]] = ()
    """Patterns for a path whose presence marks its first part as installed code: `vendor/modules.txt`."""
    whole_exports: ClassVar[tuple[str, ...]] = ()
    """The names under which a module exports one value as a whole, such as its default export."""
    module_space: ClassVar[str] = ""
    """The name of a language whose packages, stubs and frameworks it shares, as Kotlin does Java's."""
    tier: ClassVar[Tier] = Tier.FULL
    """`OUTLINE` if it gives symbols and no edges. Answers about it then say so."""
    rules: ClassVar[Rules] = Rules()

    @property
    def space(self) -> str:
        """What the languages that see each other's packages have in common."""
        return self.module_space or self.name

    @abstractmethod
    def extract(self, path: str, source: bytes) -> FileFacts:
        """Lower one file or stub to facts. `source` is UTF-8, with `\\n` line ends and no BOM."""

    def parse(self, source: bytes, extension: str) -> "Node | None":
        """The syntax tree of a file, with the offsets of `source`. `Graph.calls` reads arguments from it."""
        return None

    def type_system(self) -> "TypeSystem":
        """How values fit types, overloads are chosen, and methods override. Only workers call this."""
        from codegraph.plugin.typesystems import Gradual

        return Gradual()

    def checks(self) -> "Checks":
        """What its compiler would refuse. Indexing never calls this."""
        from codegraph.plugin.checks import Checks

        return Checks()

    def decode(self, data: bytes) -> str:
        """The text of a source file that has no byte-order mark. If this raises, it is read as UTF-8."""
        return data.decode()

    def extract_dialect(self, path: str, source: bytes, extension: str) -> FileFacts:
        """Lower the code that a host hands over, as if the file's name ended in `extension`."""
        return self.extract(path, source)

    @abstractmethod
    def locate(self, specifier: str, folder: str, layout: Layout) -> Location | None:
        """The module that `specifier` means in `folder` ("" is the root); None if ours, but missing."""

    def locate_inside(self, module: File | Package, name: str, layout: Layout) -> Location | None:
        """The submodule that `module.name` means when the module declares no such name."""
        return None

    def stubs(self) -> Mapping[str, bytes]:
        """Library declarations in the language itself, by path. Each path starts with `<`."""
        return {}

    def read_manifest(self, path: str, text: str) -> Any:
        """What matters in a manifest, as JSON-like data. Raises `ValueError` if it is broken."""
        return None

    def configure(self, manifests: Mapping[str, Any], settings: Mapping[str, Any]) -> Any:
        """Combine the manifests' data, by path, and the repository's settings into `Layout.config`."""
        return None

    def choose(
        self, importer: Candidate, candidates: Sequence[Candidate], config: Any
    ) -> tuple[Sequence[Candidate], Sequence[Candidate]]:
        """Of the files that declare one name, those that `importer` means and those that it may mean.

        It is asked about every package member and extension, and about each file of an imported package.
        """
        return candidates, ()

    def compilation_of(self, file: Candidate, config: Any) -> str:
        """The project that compiles a file. The parts of a partial type are joined only within one."""
        return ""

    def implicit_imports(self, compilation: str, config: Any) -> Sequence[str]:
        """With `Rules.compilation_imports`: the modules that a compilation imports whole into every file."""
        return ()

    def wildcard_takes(self, name: str) -> bool:
        """Whether a wildcard import takes `name` from a module that does not list its public names."""
        return True

    def may_export(self, name: str) -> bool:
        """Whether a wildcard import of an outside module can explain a name that is found nowhere else."""
        return True

    def language_of(self, path: str) -> str:
        """The value of `Symbol.language`, for a plugin that covers several."""
        return self.name

    def entry_points(self, layout: Layout) -> Iterable[tuple[str, str]]:
        """What manifests publish or run: a file with a qualified name, or with "" for all it exports."""
        return ()

    def find_installed(self, name: str) -> tuple[Path, Sequence[str]] | None:
        """For `index_package`: the folder that holds an installed package, and the package's paths in it."""
        return None

    def test_commands(self, tests: Selection, config: Any) -> list[list[str]]:
        """The command lines that run these test cases from the root."""
        return []
