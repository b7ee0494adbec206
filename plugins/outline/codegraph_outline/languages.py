"""The bundled outlines.

Most bring their own query: those in the wheels have no calls, or tag a declarator and not its definition.
"""

import importlib.resources
import re

from codegraph.plugin import FileFacts
from codegraph_outline.language import Outline

_CPP_ONLY = re.compile(
    rb"^\s*(?:class|namespace)\s+\w|^\s*template\s*<|^\s*(?:public|private):", re.MULTILINE
)
_EXPORT_MACRO = re.compile(rb"\b((?:class|struct) +)([A-Z][A-Z0-9_]+)(?= +(?!final\b)\w+[\w\s]*[:{])")


def _query(*names: str) -> str:
    folder = importlib.resources.files(__package__) / "queries"
    return "\n".join((folder / f"{name}.scm").read_text("utf-8") for name in names)


class C(Outline):
    """C, and the headers that it shares with C++."""

    name = "c"
    extensions = (".c", ".h")
    grammars = ("tree-sitter-c", "tree-sitter-cpp")
    private = r"^static\b"

    def tags(self) -> str:
        return _query("c")

    def extract(self, path: str, source: bytes) -> FileFacts:
        if path.lower().endswith(".h") and _CPP_ONLY.search(source):
            return Cpp().extract(path, source)
        return super().extract(path, source)


class Cpp(Outline):
    """C++."""

    name = "cpp"
    extensions = (".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".ipp", ".tpp")
    grammars = ("tree-sitter-cpp", "tree-sitter-c")
    module_space = "c"
    private = C.private

    def tags(self) -> str:
        return _query("cpp", "c")

    def extract(self, path: str, source: bytes) -> FileFacts:
        # The grammar takes `class EXPORT Db {` for a function.
        return super().extract(path, _EXPORT_MACRO.sub(lambda macro: macro[1] + b" " * len(macro[2]), source))


class Dart(Outline):
    """Dart."""

    name = "dart"
    extensions = (".dart",)
    grammars = ("tree-sitter-dart",)
    private = r"\b_\w*$"

    def tags(self) -> str:
        return _query("dart")


class Lua(Outline):
    """Lua."""

    name = "lua"
    extensions = (".lua",)
    interpreters = ("lua", "luajit")
    grammars = ("tree-sitter-lua",)
    private = r"^local\b"

    def tags(self) -> str:
        return _query("lua")


class Ruby(Outline):
    """Ruby."""

    name = "ruby"
    extensions = (".rb", ".rake", ".gemspec", ".ru")
    file_names = ("Rakefile",)
    interpreters = ("ruby",)
    grammars = ("tree-sitter-ruby",)
    dependency_folders = ("bundle/ruby/*/gems",)

    def tags(self) -> str:
        return _query("ruby")


class Scala(Outline):
    """Scala 2 and 3."""

    name = "scala"
    extensions = (".scala", ".sc")
    grammars = ("tree-sitter-scala",)

    def tags(self) -> str:
        return _query("scala")


class Shell(Outline):
    """POSIX shell and Bash."""

    name = "shell"
    extensions = (".sh", ".bash")
    interpreters = ("sh", "bash", "dash", "ksh")
    grammars = ("tree-sitter-bash",)

    def tags(self) -> str:
        return _query("shell")


class Swift(Outline):
    """Swift."""

    name = "swift"
    extensions = (".swift",)
    grammars = ("tree-sitter-swift",)
    dependency_folders = ("Pods/Manifest.lock", ".build/checkouts")
    private = r"\b(?:file)?private\b(?!\()"

    def tags(self) -> str:
        return _query("swift")
