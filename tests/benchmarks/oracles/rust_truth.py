#!/usr/bin/env python3
"""Write the truth about a Rust library's calls, from rustc's MIR.

    rust_truth.py CRATE VENDOR [FEATURE...] | gzip -n > truth.jsonl.gz

VENDOR is a folder with the sources of its dependencies, such as Debian's /usr/share/cargo/registry.

MIR names a trait's method as `<Type as Trait>::method`. Its target is the method of the `impl` that fits,
or else the trait's own. A call counts if the source spells its name, so operators and `?` do not. MIR has
no call for a macro, a struct literal or a variant, so those are unknown, as are uncompiled lines.
"""

import functools
import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Row = dict[str, Any]
Tree = list[Any]

SPAN = re.compile(r"(\S+\.rs):(\d+):(\d+): (\d+):(\d+)")
CALL = re.compile(r" = (.*?)\(.*\) -> .*;\s+// .*\n.*ConstOperand\n.*\+ span: (.*)\n(?:.*user_ty.*\n)?(.*)")
TOKEN = re.compile(r"\w+(?:::\w+)*|->|\S")
CLOSERS = {"<": ">", "(": ")", "[": "]", "{": "}"}


@dataclass
class Function:
    """`path` is as a call would spell it, but without modules. `header` is its MIR's first line, with them.

    `variables` are the type parameters of its `impl`.
    """

    path: Tree
    header: str
    variables: set[str]
    place: tuple[str, int] | None


def compiled(crate: Path, vendor: str, features: list[str]) -> tuple[str, str]:
    """The crate's MIR with spans, and the form of it that names each method by its type and trait."""
    name = tomllib.loads((crate / "Cargo.toml").read_text())["package"]["name"]
    with tempfile.TemporaryDirectory() as work:
        # As a dependency, the crate needs neither its dev-dependencies nor those of other features.
        Path(work, "lib.rs").touch()
        Path(work, "Cargo.toml").write_text(
            f'[package]\nname = "user"\n[lib]\npath = "lib.rs"\n'
            f'[dependencies]\n{name} = {{ path = "{crate}", features = {json.dumps(features)} }}\n'
        )
        sources = ["source.crates-io.replace-with='vendor'", f"source.vendor.directory='{vendor}'"]
        cargo = ["cargo", "rustc", "-q", "--offline", "-p", name, "--lib", "--profile=check"]
        cargo += [f"--config={each}" for each in sources]
        flags = [
            "--cap-lints=allow",
            "-Zmir-include-spans=yes",
            "-Zmir-opt-level=0",
            "-Ztrim-diagnostic-paths=no",
        ]
        environment = os.environ | {"RUSTC_BOOTSTRAP": name.replace("-", "_")}
        mir, named = (
            subprocess.check_output(
                [*cargo, "--", *flags, f"-Zunpretty={form}"], cwd=work, env=environment, text=True
            ).replace(f"{crate}/", "./")
            for form in ("mir", "stable-mir")
        )
    return mir, named


def parsed(text: str) -> Tree:
    """The tokens of a path or type, nested by their brackets, without lifetimes."""
    text = re.sub(r"for<[^>]*> |'\w+(, | \+ | )?", "", text).replace("::<>", "").replace("<>", "")
    stack: list[Tree] = [[]]
    for token in TOKEN.findall(text.replace("r#", "").replace("::<", "<").replace(">::", "> ")):
        if token in CLOSERS:
            stack.append([token])
        elif len(stack) > 1 and token == CLOSERS[stack[-1][0]]:
            stack[-2].append(stack.pop())
        else:
            stack[-1].append(token)
    return stack[0]


def words(path: Tree) -> list[str]:
    """The segments of a path, without type arguments."""
    return [word for each in path if isinstance(each, str) for word in each.split("::")]


def short(path: Tree) -> Tree:
    """The same, with only the last segment of each name inside brackets."""
    return [
        [each.rpartition("::")[2] if isinstance(each, str) else short([each])[0] for each in part]
        if isinstance(part, list)
        else part
        for part in path
    ]


def names(tree: Tree) -> list[str]:
    """Every name in it, with its modules."""
    return [
        name
        for each in tree
        for name in (names(each) if isinstance(each, list) else [each])
        if name[0].isalpha()
    ]


def fits(pattern: Tree, given: Tree, variables: set[str], defaults: bool) -> bool:
    """Whether an `impl`'s type fits another. With `defaults`, that one may leave out type arguments."""
    if not pattern:
        return not given
    head = pattern[0]
    if defaults and not given and head == ",":
        return True
    if defaults and isinstance(head, list) and not (given and isinstance(given[0], list)):
        return fits(pattern[1:], given, variables, defaults)
    if isinstance(head, str) and head in variables:
        stop = next((n for n, each in enumerate(given) if each in (",", ";")), len(given))
        return any(fits(pattern[1:], given[n:], variables, defaults) for n in range(1, stop + 1))
    both_nested = isinstance(head, list) and given and isinstance(given[0], list)
    same = fits(head, given[0], variables, defaults) if both_nested else [head] == given[:1]
    return same and fits(pattern[1:], given[1:], variables, defaults)


def is_for(function: Function, type: str) -> bool:
    """Whether an `impl` whose type has the right last name is for this very type."""
    module, _, name = type.rpartition("::")
    namesakes = re.findall(rf"(?:\w+::)*\b{name}\b", function.header.partition(">::")[2])
    return type in namesakes if namesakes else not module.startswith(("std::", "core::"))


def split(path: Tree) -> tuple[Tree, Tree] | None:
    """The type and the trait of `<Type as Trait>::method` or `module::<impl Trait for Type>::method`."""
    for group in (each for each in path[:-1] if isinstance(each, list)):
        if group is path[0] and "as" in group:
            return group[1 : group.index("as")], group[group.index("as") + 1 :]
        if group[1:2] == ["impl"] and "for" in group and len(words(path[path.index(group) :])) == 1:
            return group[group.index("for") + 1 :], group[2 : group.index("for")]
    return None


class Crate:
    def __init__(self, root: Path, mir: str, named: str) -> None:
        self.lines = functools.cache(lambda file: (root / file).read_text().split("\n"))
        self.files = sorted({span[1][2:] for span in SPAN.finditer(mir) if span[1].startswith("./")})
        self.mir = mir
        self.defs: dict[tuple[str, int], Row] = {}
        self.functions: dict[str, list[Function]] = {}
        # The two forms list the functions of one name in the same order.
        paths: dict[str, list[Tree]] = {}
        for whole, name in re.findall(r"(?m)^fn ((?:(?!\(_1: ).)*?\b(\w+))\((?:_1: |\))", named):
            paths.setdefault(name, []).append(parsed(whole))
        for body in re.split(r"\n(?=fn |const |static |// MIR FOR CTFE)", mir.replace("CTFE\nfn", "CTFE")):
            header = re.match(r"fn ((?:(?!\(_1: ).)*?)\b([a-z_]\w*)\((_1: |\))", body)
            if header:
                path = paths[header[2]].pop(0)
                variables, place = self._variables(header[1]), self._define(header[2], body)
                function = Function(short(path), body.partition("\n")[0], variables, place)
                self.functions.setdefault(header[2], []).append(function)

    def _variables(self, owner: str) -> set[str]:
        span = [*SPAN.finditer(owner)][-1:]
        if not span or not span[0][1].startswith("./"):
            return set()
        header = parsed(" ".join(self.lines(span[0][1])[int(span[0][2]) - 1 : int(span[0][4])]))
        declared = header[header.index("impl") + 1] if "impl" in header else ""
        pairs = itertools.pairwise(declared) if isinstance(declared, list) else ()
        return {name for before, name in pairs if before in ("<", ",", "const") and isinstance(name, str)}

    def _define(self, name: str, body: str) -> tuple[str, int] | None:
        """Where a function is written; None if a derive or a dependency's macro makes it."""
        result = SPAN.search(body, body.index("return place"))
        if not result or not result[1].startswith("./"):
            return None
        file, lines = result[1][2:], self.lines(result[1])
        for line in range(int(result[2]), 0, -1):
            if found := re.search(r"\bfn (?:r#)?(\$?\w+)", lines[line - 1].partition("//")[0]):
                is_own = found[1] == name or found[1].startswith("$")
                if not is_own or "derive(" in lines[int(result[2]) - 1]:
                    return None
                ends = re.findall(rf"(?m)^ +(?:return|resume);.* \./{re.escape(file)}:.*: (\d+):\d+", body)
                return self._note(file, line, max(map(int, ends), default=line), name)
        return None

    def _note(self, file: str, line: int, end: int, name: str) -> tuple[str, int]:
        row = {"file": file, "line": line, "start": line, "end": end, "name": name, "kind": "function"}
        self.defs.setdefault((file, line), {"row": "def", **row})
        return file, line

    def _in_trait(self, trait: Tree, name: str) -> list[tuple[str, int]]:
        """A method with no body has no MIR, so it is found in the source of its trait."""
        *modules, last = words(trait)
        if modules and not any(modules[-1] in Path(file).with_suffix("").parts for file in self.files):
            return []
        found = []
        for file in self.files:
            text = "\n".join(self.lines(file))
            declared = (
                rf"(?ms)^( *)(?:pub\S* )?(?:unsafe )?trait {last}\b(?:(?!^\1\}}).)*?^[\w ]*\bfn (r#)?{name}\b"
            )
            if method := re.search(declared, text):
                line = text.count("\n", 0, method.end()) + 1
                found.append(self._note(file, line, line, name))
        return found

    def targets(self, path: Tree) -> list[tuple[str, int]]:
        """What a call's path may name in the crate."""
        name = words(path)[-1]
        functions = self.functions.get(name, [])
        if not (wanted := split(path)):
            return self._inherent(path, functions)
        (type, trait), head = short(list(wanted)), names(wanted[0])
        subject = next((each for each in head if each not in ("mut", "dyn", "const")), "")
        impls = [(impl, each) for each in functions if (impl := split(each.path))]
        impls = [(i, f) for i, f in impls if subject.rpartition("::")[2] not in i[0] or is_for(f, subject)]
        strict, loose = (
            [
                (impl, each)
                for impl, each in impls
                if fits(impl[0], type, each.variables, defaults)
                and fits(impl[1], trait, each.variables, defaults and impl[1][1:] == [["<", *impl[0]]])
            ]
            for defaults in (False, True)
        )

        def agreement(function: Function) -> int:
            return len(set(names(path)) & set(names(parsed(function.header))))

        most = max((agreement(each) for _, each in strict or loose), default=0)
        fitting = [(impl, each) for impl, each in strict or loose if agreement(each) == most]
        # MIR does not say whether the bounds of `impl<T: Bound> Trait for T` hold.
        own = [each for impl, each in fitting if not set(words(impl[0])) - {"&", "mut"} <= each.variables]
        places = [each.place for each in own or [each for _, each in fitting] if each.place]
        return places if own else places + self._in_trait(wanted[1], name)

    def _inherent(self, path: Tree, functions: list[Function]) -> list[tuple[str, int]]:
        """A free function, or a method that is of no trait."""
        *outer, name = words(path)
        # A group at the end holds type arguments, which may be `impl Trait` too.
        groups = [each for each in path[:-1] if isinstance(each, list)]
        typed = [each for each in groups if each is path[0] or each[1:2] == ["impl"]]
        if any(isinstance(each[2], list) for each in typed if each[1:2] == ["impl"]):
            return []  # A method of a slice or a tuple.
        inside = [name for each in typed for name in names(each) if name not in ("impl", "dyn")]
        type = inside[0] if inside else "::".join(outer)
        found = [f for f in functions if f.header.startswith(f"fn {'::'.join([*outer, name])}(")] or [
            f
            for f in functions
            if re.match(rf"fn [^(]*<impl at [^>]*>::{name}\(", f.header)
            and not split(f.path)
            and type.rpartition("::")[2]
            in [
                *words(f.path)[-2:-1],
                *names(f.path)[:3] * (len(words(f.path)) != 2 or "impl" in names(f.path)),
            ]
            and is_for(f, type)
        ]
        # A function inside a method is known by that method's name and its own.
        nested = [f for f in functions if outer and f">::{outer[-1]}::{name}(" in f.header]
        return [each.place for each in found or nested if each.place]

    def calls(self) -> Iterator[Row]:
        for callee, where, constant in CALL.findall(self.mir):
            span, is_direct = SPAN.search(where), not callee.startswith(("move ", "copy "))
            if is_direct and span and span[1].startswith("./"):
                path = parsed(constant.rpartition("val: Value(")[2].rpartition(")")[0])
                if path and (line := self._spelled(span, name := words(path)[-1])):
                    targets = self.targets(path)
                    answer = {"targets": targets} if targets else {"external": True}
                    yield {"file": span[1][2:], "line": line, "name": name, **answer}

    def _spelled(self, span: re.Match[str], name: str) -> int | None:
        """The line on which a callee's span has its name, or a name that `use ... as` gave it."""
        lines = self.lines(span[1])[int(span[2]) - 1 : int(span[4])]
        after, lines[-1] = lines[-1][int(span[5]) - 1 :], lines[-1][: int(span[5]) - 1]
        lines[0] = lines[0][int(span[3]) - 1 :]
        aliases = re.findall(rf"\b{name} as (\w+)", "\n".join(self.lines(span[1])))
        spelled = re.compile(rf"\b({'|'.join([name, *aliases])})(::<.*)?$")
        found = [int(span[2]) + n for n, line in enumerate(lines) if spelled.search(line)]
        return found[-1] if found and after.startswith(("(", "::<")) else None

    def unknown(self) -> Iterator[Row]:
        """What MIR cannot judge: macros, constructions, calls of values, and lines that are not compiled."""
        structs = {name for file in self.files for name in re.findall(r"struct (\w+)", str(self.lines(file)))}
        compiled_lines = {(span[1][2:], int(span[n])) for span in SPAN.finditer(self.mir) for n in (2, 4)}
        for file in self.files:
            for line, text in enumerate(self.lines(file), 1):
                code = text.partition("//")[0]
                names = re.findall(r"\b(\w+)!|\b(_*[A-Z]\w*)(?:::<.*>)?(?:\(| \{)|\.(\w+)\)\(", code)
                made = re.findall(r"\w+(?=\()", code)
                for name in {"".join(each) for each in names} | structs.intersection(made):
                    yield {"file": file, "line": line, "name": name}
                if "(" in code and (file, line) not in compiled_lines:
                    yield {"file": file, "line": line, "name": ""}


def main() -> None:
    root = Path(sys.argv[1]).resolve()
    crate = Crate(root, *compiled(root, sys.argv[2], sys.argv[3:]))
    calls = sorted({json.dumps({"row": "call", **row}) for row in (*crate.calls(), *crate.unknown())})
    files = [{"row": "file", "file": file} for file in crate.files]
    print(*map(json.dumps, [*files, *crate.defs.values()]), *calls, sep="\n")


if __name__ == "__main__":
    main()
