"""Strings, settings and templates that name what a change took away."""

import posixpath
import re
from collections.abc import Iterator

from codegraph.analysis.breaks.record import Break, break_at
from codegraph.analysis.comparison import Comparison
from codegraph.analysis.definitions import lines
from codegraph.analysis.kinds import TYPES
from codegraph.analysis.mentions import lines_with
from codegraph.analysis.snapshot import Snapshot
from codegraph.frameworks.names import SEPARATOR
from codegraph.frameworks.rows import BY_NAME, NAMED
from codegraph.ids import symbol_key
from codegraph.model import Breach, Confidence, EffectKind, Reason, Symbol, SymbolKind
from codegraph.plugin.findings import DOTTED_NAMES, UNKNOWN_TEXT, URL_NAMES

_EXPRESSION = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|[$*]\{.*?\}|<%.*?%>")
"""The code in a line of a server's template."""
_IN_TEMPLATES = re.compile(r"(?:^|/)(?:[\w-]*templates|views)/(.+)")


def breaks(comparison: Comparison) -> Iterator[Break]:
    """A spelling is weak evidence, so it is certain only where nothing else could be meant."""
    yield from _unlinked_names(comparison)
    yield from _unlinked_strings(comparison)
    yield from _missing_templates(comparison)
    for symbol in comparison.gone:
        if not symbol.is_test and not comparison.base.is_local(symbol):
            yield from _dotted_names(comparison, symbol)
            yield from _template_members(comparison, symbol)


def _unlinked_names(comparison: Comparison) -> Iterator[Break]:
    """Names that a framework looks up, such as a route's or a task's, and that now lead nowhere."""
    base, head = comparison.base, comparison.head
    old = {link[:3]: link for link in base.store.links(reason=[Reason.NAMED])}
    led_to = {
        row.text: link
        for row in base.findings.effects([BY_NAME])
        if (link := old.get((symbol_key(row.file), row.line, row.column))) and UNKNOWN_TEXT not in row.text
    }
    linked = {link[:3] for link in head.store.links(reason=[Reason.NAMED])}
    named = head.findings.effects([NAMED])
    for row in head.findings.effects([BY_NAME]):
        if (
            row.text in led_to
            and row.text.count(SEPARATOR) > 1
            and (symbol_key(row.file), row.line, row.column) not in linked
        ):
            (space, name, _), edge = row.text.split(SEPARATOR), base.edge(led_to[row.text])
            target = comparison.later(edge.target)
            if space == DOTTED_NAMES:
                is_certain = not _is_still_spelled(head, name)
            else:
                # One that is still there with no name at all may be registered in a way that we cannot read.
                is_certain = target is None or any(each.method == target.id for each in named)
            if is_certain or space != DOTTED_NAMES:
                place = row.file, row.line
                yield break_at(
                    head,
                    row.owner,
                    place,
                    Breach.MISSING_TARGET,
                    edge=edge,
                    detail=name,
                    is_certain=is_certain,
                )
    for text in {row.text for row in base.findings.effects([NAMED])} - {row.text for row in named}:
        space, _, name = text.partition(SEPARATOR)
        if space == URL_NAMES:
            yield from _quoted(comparison, name, rf"""url\w*[ (]+["']{re.escape(name)}["']""")


def _unlinked_strings(comparison: Comparison) -> Iterator[Break]:
    """Unchanged strings that spelled a path to a symbol, as a patch's target does, and now stop short."""
    base, head = comparison.base, comparison.head
    old, new = (graph.edges(graph.store.links(reason=[Reason.NAMED])) for graph in (base, head))
    linked = {(edge.file, edge.line, head.store[symbol_key(edge.target)].name) for edge in new}
    for edge in old if comparison.changes.files else ():
        target, place = base.store[symbol_key(edge.target)], comparison.later_line(edge.file, edge.line)
        user = comparison.later(edge.source)
        if not (place and user and target.parent) or (*place, target.name) in linked:
            continue
        # The site is at the call's name, and the string may be on the next line.
        text = " ".join(lines(head, place[0])[place[1] - 1 : place[1] + 1])
        if found := re.search(rf"""["']((?:\w+[.:])*){re.escape(target.name)}["']""", text):
            home = comparison.later(target.file)
            spelled = found[1] or f"{home.qualified_name if home else ''}."
            if not _is_still_spelled(head, spelled + target.name):
                detail = found[1] + target.name
                yield break_at(head, user.id, place, Breach.MISSING_TARGET, edge=edge, detail=detail)


def _missing_templates(comparison: Comparison) -> Iterator[Break]:
    """Templates that a handler renders, or that another includes, and whose file is gone."""
    before, after = (
        set(graph.index.paths()) - set(graph.store.paths.values())
        for graph in (comparison.base, comparison.head)
    )
    gone = {name for path in before - after for name in _endings(path)}
    gone -= {name for path in after if gone for name in _endings(path)}
    for row in comparison.head.findings.effects([EffectKind.TEMPLATE]) if gone else ():
        if row.text in gone:
            yield break_at(
                comparison.head, row.owner, (row.file, row.line), Breach.MISSING_TARGET, detail=row.text
            )
    for name in sorted(gone):
        yield from _quoted(
            comparison, name, rf"""\{{%-? *(?:extends|include|import|from) +["']{re.escape(name)}["']"""
        )
    for path in sorted(before - after):
        # In a folder of templates, a file goes by its path from there, whatever reads it.
        if found := _IN_TEMPLATES.search(path):
            names = {found[1], *[posixpath.splitext(found[1])[0]] * ("/" in found[1])}
            for name in sorted(names & gone):
                pattern = rf"""(?:["']|~\{{){re.escape(name)}(?:["'}}]| ?::)"""
                yield from _left_in_text(comparison, name, pattern)


def _left_in_text(comparison: Comparison, name: str, pattern: str) -> Iterator[Break]:
    """The lines that name it in both states, in source or in templates. A test may name it as mere data."""
    earlier = {line for _, _, line in lines_with(comparison.base, name)}
    for path, number, line in lines_with(comparison.head, name):
        module = comparison.head.store.get(symbol_key(path))
        if line in earlier and re.search(pattern, line) and (module or _IN_TEMPLATES.search(path)):
            yield _in_text(comparison, path, number, name, not (module and module.is_test))


def _endings(path: str) -> Iterator[str]:
    """The names by which a template may be asked for: from any of its folders, and with no extension."""
    parts = path.split("/")
    for name in ("/".join(parts[start:]) for start in range(len(parts))):
        yield from (name, posixpath.splitext(name)[0])


def _quoted(comparison: Comparison, name: str, pattern: str) -> Iterator[Break]:
    for path, number, line in lines_with(comparison.head, name, in_source=False) if name else ():
        if re.search(pattern, line):
            yield _in_text(comparison, path, number, name, True)


def _dotted_names(comparison: Comparison, symbol: Symbol) -> Iterator[Break]:
    """A whole string or setting that is a symbol's full name, such as `shop.cli:main`."""
    module = comparison.base.store[symbol_key(symbol.file)]
    if symbol.parent is None or not module.qualified_name:
        return
    name = f"{module.qualified_name}.{symbol.qualified_name}"
    spelled = f"{re.escape(module.qualified_name)}[.:]{re.escape(symbol.qualified_name)}"
    pattern = re.compile(rf"""(?:^|["'>=:-])\s*{spelled}\s*(?:["'<]|$)""")
    found = [each for each in lines_with(comparison.head, symbol.name) if pattern.search(each[2])]
    if not found or _is_still_spelled(comparison.head, name):
        return
    earlier = {line for _, _, line in lines_with(comparison.base, symbol.name)}
    for path, number, line in found:
        # A new line may name it on purpose, as a table of old names does. In source, it may be a label.
        if line in earlier:
            is_source = symbol_key(path) in comparison.head.store.paths
            is_certain = not is_source or "patch" in "".join(
                lines(comparison.head, path)[max(number - 2, 0) : number]
            )
            yield _in_text(comparison, path, number, name, is_certain)


def _is_still_spelled(graph: Snapshot, dotted: str) -> bool:
    """Whether the module that a dotted name starts with has its last word, as a definition or an import."""
    *steps, last = dotted.replace(":", ".").split(".")
    prefixes = [".".join(steps[: n + 1]) for n in range(len(steps))]
    modules = graph.store.symbols(key=graph.store.paths, qualified_name=prefixes).values()
    longest = max((len(each.qualified_name) for each in modules), default=0)
    word = re.compile(rf"\b{re.escape(last)}\b|\bimport \*|\b__getattr__\b")
    return any(
        word.search(graph.index.text(each.file)) for each in modules if len(each.qualified_name) == longest
    )


def _template_members(comparison: Comparison, member: Symbol) -> Iterator[Break]:
    """A member that a template reads, by its own name or by that of its property."""
    owner = comparison.later(member.parent or "")
    if owner is None or owner.kind not in TYPES:
        return
    yield from _template_reads(comparison, member, member.name)
    # An accessor with parameters is a setter, which no template reads.
    if member.kind is SymbolKind.METHOD and f"{member.name}()" in member.signature:
        for name in comparison.base.language(member.file).checks().property_names(member):
            yield from _template_reads(comparison, member, name)


def _template_reads(comparison: Comparison, member: Symbol, name: str) -> Iterator[Break]:
    """The reads of a name that nothing in the repository has any more, but for a getter's hidden field."""
    head, accessors = comparison.head, [prefix + name[:1].upper() + name[1:] for prefix in ("get", "is")]
    namesakes = head.store.symbols(name=[name, *accessors]).values()
    if not all(_is_hidden_field(comparison, each, member) for each in namesakes):
        return
    read = re.compile(rf"(?:\.|\*\{{){re.escape(name)}\b")
    found = [
        (path, number)
        for path, number, line in lines_with(head, name, in_source=False)
        if any(map(read.search, _EXPRESSION.findall(line))) and not path.startswith(".")
    ]
    # The key of a dictionary, or a member of an outside type, may have the name too.
    is_certain = bool(found) and not namesakes and not any(lines_with(head, name, in_source=True))
    is_certain = is_certain and not any(
        each.endswith((f".{name}", f".{member.name}")) for each in head.store.external_names().values()
    )
    yield from (_in_text(comparison, *place, member.qualified_name, is_certain) for place in found)


def _is_hidden_field(comparison: Comparison, field: Symbol, getter: Symbol) -> bool:
    """Whether it is the private field behind a getter, with no new annotation that might generate one."""
    before = comparison.base.store.get(symbol_key(comparison.earlier_id(field.id)))
    if before is None or before.parent != getter.parent or field.kind is not SymbolKind.FIELD:
        return False
    owners = comparison.base.ancestors(before)[0], comparison.head.ancestors(field)[0]
    is_same = before.decorators == field.decorators and owners[0].decorators == owners[1].decorators
    return is_same and not field.exported


def _in_text(comparison: Comparison, path: str, line: int, name: str, is_certain: bool) -> Break:
    """A file that is not source has no symbols, so a module stands for it."""
    symbols = comparison.head.store.symbols(file=[symbol_key(path)]).values()
    around = [each for each in symbols if each.start_line <= line <= each.end_line]
    stand_in = Symbol(path, posixpath.basename(path), path, SymbolKind.MODULE, "", path, 1, 1, line)
    symbol = max(around, key=lambda each: (each.start_line, bool(each.parent)), default=stand_in)
    confidence = Confidence.EXACT if is_certain else Confidence.POSSIBLE
    return Break(symbol, path, line, 1, confidence, "", Breach.MISSING_TARGET.value, (), name)
