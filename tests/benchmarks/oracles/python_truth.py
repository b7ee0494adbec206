#!/usr/bin/env python3
"""Ground truth for a Python corpus: `ast` lists the defs and calls, Pyright names the targets.

npm install --prefix TOOLS pyright@1.1.414
python3 -m venv VENV && VENV/bin/pip install DEPENDENCIES...    # never the corpus itself
PATH=TOOLS/node_modules/.bin:$PATH python3 python_truth.py CORPUS_FOLDER VENV truth/NAME.jsonl.gz
"""

import ast
import gzip
import json
import linecache
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

Row = dict[str, Any]
Spot = tuple[Path, int, int]  # file, line from 1, UTF-16 column from 0
Function = ast.FunctionDef | ast.AsyncFunctionDef
CONSTRUCTORS = ("__init__", "__new__")


class Pyright:
    def __init__(self, root: Path) -> None:
        self.process = subprocess.Popen(
            ["pyright-langserver", "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        folders = [{"uri": root.as_uri(), "name": "corpus"}]
        self.ask("initialize", [{"processId": None, "workspaceFolders": folders, "capabilities": {}}])
        self.send({"method": "initialized", "params": {}})

    def send(self, *messages: Row) -> None:
        assert self.process.stdin
        for message in messages:
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def ask(self, method: str, questions: list[Row]) -> list[Any]:
        assert self.process.stdout
        requests = [{"id": n, "method": method, "params": params} for n, params in enumerate(questions)]
        writer = threading.Thread(target=self.send, args=requests)
        writer.start()
        answers: dict[int, Any] = {}
        while len(answers) < len(requests):
            size = int(self.process.stdout.readline().split(b":")[1])
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(size))
            if "method" not in message:
                answers[message["id"]] = message["result"]
        writer.join()
        return [answers[n] for n in range(len(requests))]

    def definitions(self, path: Path, spots: list[Spot]) -> Iterator[tuple[Spot, list[Spot]]]:
        document = {"uri": path.as_uri()}
        content = {"languageId": "python", "version": 1, "text": path.read_text("utf-8")}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": document | content}})
        questions = [
            {"textDocument": document, "position": {"line": n - 1, "character": c}} for _, n, c in spots
        ]
        for spot, answer in zip(spots, self.ask("textDocument/definition", questions), strict=True):
            found = [(Path(unquote(urlparse(a["uri"]).path)), a["range"]["start"]) for a in answer or []]
            yield spot, [(file, start["line"] + 1, start["character"]) for file, start in found]


@dataclass(eq=False)
class Def:
    row: Row
    decorators: list[str] = field(default_factory=list)
    bases: list[Spot] = field(default_factory=list)
    members: dict[str, list["Def"]] = field(default_factory=dict)

    @property
    def place(self) -> tuple[str, int]:
        return self.row["file"], self.row["line"]

    @property
    def is_property(self) -> bool:
        return any(re.search(r"property$|\.(getter|setter|deleter)$", name) for name in self.decorators)


@dataclass
class Call:
    row: Row
    spot: Spot | None
    own_class: Def | None  # for cls(), type(self)() and self.__class__()


class Module:
    """The defs and calls of one file, as its syntax gives them."""

    def __init__(self, root: Path, path: Path) -> None:
        self.path, self.file = path, path.relative_to(root).as_posix()
        self.lines = path.read_bytes().splitlines()
        self.defs: dict[Spot, Def] = {}
        self.calls: list[Call] = []
        self.visit(ast.parse(path.read_bytes()), Def({"kind": "module"}), {})

    def spot(self, line: int, offset: int) -> Spot:
        return self.path, line, len(self.lines[line - 1][:offset].decode().encode("utf-16-le")) // 2

    def last_name(self, node: ast.expr) -> tuple[str, Spot | None]:
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Name | ast.Attribute):
            return self.last_name(node.value)
        if not isinstance(node, ast.Name | ast.Attribute):
            return "", None
        name = node.id if isinstance(node, ast.Name) else node.attr
        assert node.end_lineno and node.end_col_offset
        found = self.lines[node.end_lineno - 1][: node.end_col_offset].endswith(name.encode())
        assert found, f"{self.file}:{node.lineno}: ast misplaces {name}; use Python 3.12 or later"
        return name, self.spot(node.end_lineno, node.end_col_offset - len(name.encode()))

    def define(self, node: ast.stmt, name: str, spot: Spot, scope: Def) -> Def:
        decorators = getattr(node, "decorator_list", [])
        kind = (
            "class"
            if isinstance(node, ast.ClassDef)
            else "method"
            if scope.row["kind"] == "class"
            else "function"
        )
        start = min(n.lineno for n in [node, *decorators])
        row = {"row": "def", "file": self.file, "line": spot[1], "start": start, "end": node.end_lineno}
        made = self.defs[spot] = Def(row | {"name": name, "kind": kind}, [ast.unparse(d) for d in decorators])
        scope.members.setdefault(name, []).append(made)
        if kind == "method" and name in CONSTRUCTORS:
            made.row["same"] = scope.place
        return made

    def call(self, callee: ast.expr, own: dict[str, Def]) -> None:
        name, spot = self.last_name(callee)
        row = {"row": "call", "file": self.file, "line": spot[1] if spot else callee.end_lineno, "name": name}
        self.calls.append(Call(row, None if name == "__class__" else spot, own.get(ast.unparse(callee))))

    def visit(self, node: ast.AST, scope: Def, own: dict[str, Def]) -> None:
        """`own` maps the spellings of "this method's class" to that class."""
        if isinstance(node, ast.Call):
            self.call(node.func, own)
        elif isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(node.value, ast.Lambda):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            name, spot = self.last_name(target)
            if spot and not isinstance(target, ast.Subscript):
                self.define(node, name, spot, scope)
        elif isinstance(node, Function | ast.ClassDef):
            keyword = re.compile(rb"(async\s+)?(def|class)\s+").match(
                self.lines[node.lineno - 1], node.col_offset
            )
            assert keyword
            outer, scope = scope, self.define(node, node.name, self.spot(node.lineno, keyword.end()), scope)
            for decorator in node.decorator_list:
                if not isinstance(decorator, ast.Call):
                    self.call(decorator, own)
            if isinstance(node, ast.ClassDef):
                scope.bases = [spot for base in node.bases if (spot := self.last_name(base)[1])]
            else:
                names = [arg.arg for arg in node.args.posonlyargs + node.args.args + node.args.kwonlyargs]
                own = {
                    text: cls for text, cls in own.items() if not set(re.findall(r"\w+", text)) & set(names)
                }
                if names and outer.row["kind"] == "class" and "staticmethod" not in scope.decorators:
                    on_class = "classmethod" in scope.decorators or node.name in (
                        "__new__",
                        "__init_subclass__",
                    )
                    own |= dict.fromkeys(
                        names[:1] if on_class else [f"type({names[0]})", f"{names[0]}.__class__"], outer
                    )
        for child in ast.iter_child_nodes(node):
            self.visit(child, scope, own)
        if isinstance(node, Function | ast.ClassDef | ast.Module):
            for group in scope.members.values():
                stubs = [d for d in group if any(name.split(".")[-1] == "overload" for name in d.decorators)]
                main = next(
                    (d for d in group if d not in stubs and stubs and d.place > stubs[0].place), group[0]
                )
                for stub in stubs:
                    if stub is not main:
                        stub.row.setdefault("same", main.place)


class Corpus:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.packages = {
            p.parent.name for pattern in ("*", "src/*") for p in root.glob(f"{pattern}/__init__.py")
        }
        self.modules = [Module(root, path) for path in sorted(root.rglob("*.py"))]
        self.defs = {spot: d for module in self.modules for spot, d in module.defs.items()}
        self.answers: dict[Spot | None, list[Spot]] = {None: []}
        pyright = Pyright(root)
        try:
            for module in self.modules:
                spots = [c.spot for c in module.calls if c.spot] + [
                    b for d in module.defs.values() for b in d.bases
                ]
                self.answers.update(pyright.definitions(module.path, spots))
        finally:
            pyright.process.terminate()
            pyright.process.wait()

    def lineage(self, cls: Def, below: tuple[Def, ...] = ()) -> list[Def]:
        """A class and its in-corpus ancestors, each before its own bases."""
        bases = [self.defs[spot] for base in cls.bases for spot in self.answers[base] if spot in self.defs]
        below = (*below, cls)
        order = [cls] + [
            d for b in bases if b.row["kind"] == "class" and b not in below for d in self.lineage(b, below)
        ]
        return list(dict.fromkeys(reversed(order)))[::-1]

    def link_overrides(self, cls: Def) -> None:
        for name, group in cls.members.items():
            inherited = [d for base in self.lineage(cls)[1:] for d in base.members.get(name, [])]
            places = sorted(d.place for d in inherited if d.row["kind"] == "method" and "same" not in d.row)
            for method in group:
                if places and method.row["kind"] == "method" and "same" not in method.row:
                    method.row["overrides"] = places

    def is_external(self, spot: Spot) -> bool:
        """Outside the corpus, and not an attribute that the corpus could fill with a function of its own."""
        path, line, column = spot
        if path.is_relative_to(self.root):
            return False
        other_copy = re.search(r"/(?:site-packages|stubs/[^/]+)/(\w+)", path.as_posix())
        assert not (other_copy and other_copy[1] in self.packages), f"{path} hides the corpus's own package"
        return bool(re.search(r"^$|\b(def|class)\s+$", linecache.getline(str(path), line)[:column]))

    def resolve(self, call: Call) -> Row:
        spots = self.answers[call.spot]
        found = (
            [call.own_class] if call.own_class else [self.defs[spot] for spot in spots if spot in self.defs]
        )
        variable = not call.own_class and any(
            s.is_relative_to(self.root) and (s, *at) not in self.defs for s, *at in spots
        )
        if variable or any(d.is_property for d in found):
            return call.row
        for cls in [d for d in found if d.row["kind"] == "class"]:
            for name in CONSTRUCTORS:
                found += [base for base in self.lineage(cls) if name in base.members][:1]
        if found:
            return call.row | {"targets": sorted({d.place for d in found})}
        return call.row | {"external": True} if sum(map(self.is_external, spots)) else call.row

    def rows(self) -> Iterator[Row]:
        for d in self.defs.values():
            if d.row["kind"] == "class":
                self.link_overrides(d)
        for module in self.modules:
            yield {"row": "file", "file": module.file}
            rows = [d.row for d in module.defs.values()] + [self.resolve(call) for call in module.calls]
            yield from sorted(rows, key=lambda row: (row["line"], row["row"] == "call", row["name"]))


def main(corpus: Path, venv: Path, output: Path) -> None:
    with tempfile.TemporaryDirectory() as work:
        root = shutil.copytree(corpus, Path(work).resolve() / "corpus")  # a copy, to hold our configuration
        config = {
            "venvPath": str(venv.parent),
            "venv": venv.name,
            "extraPaths": ["src"],
            "typeCheckingMode": "off",
        }
        (root / "pyrightconfig.json").write_text(
            json.dumps(config | {"pythonVersion": "3.11", "pythonPlatform": "All"})
        )
        text = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in Corpus(root).rows())
    output.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(*(Path(arg).resolve() for arg in sys.argv[1:]))
