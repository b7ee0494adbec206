"""The tools for notes on symbols."""

from typing import Annotated

from codegraph.analysis.parameters import About, Name, Role
from codegraph.analysis.question import SideEffect, Topic, question
from codegraph.errors import InvalidArgument
from codegraph.graph import Graph
from codegraph.present.text import Document, describe
from codegraph.present.words import counted


@question(
    Topic.NOTES,
    "Flask.run 'Never in production' --tags danger",
    "save --to TABLE --kind WRITES_TO",
    "--note 4f2a9c01be77 --remove",
    effect=SideEffect.ALTERS,
    rows=None,
)
def annotate(
    graph: Graph,
    name: Name | None = None,
    text: Annotated[str, About("What to remember.", positional=True, blank=True)] | None = None,
    *,
    tags: Annotated[list[str], About("Labels.")] | None = None,
    to: Annotated[str, About("Link to this symbol.", Role.SYMBOL)] | None = None,
    kind: Annotated[str, About("The link's kind.")] = "RELATES_TO",
    note: Annotated[str, About("Id of a note to change.")] | None = None,
    remove: Annotated[bool, About("Delete that note.")] = False,
) -> Document:
    """Save a lasting note, tags or a link on a symbol. No source file is changed."""
    if note and remove:
        graph.notes.remove(note)
        return Document(summary={"removed": note})
    if note:
        saved = graph.notes.edit(note, text, tags, symbol=name, target=to)
    elif remove or name is None:
        raise InvalidArgument("Give name to add a note, or note to change or remove one.")
    elif to:
        saved = graph.notes.link(name, to, kind, text or "", tags or ())
    else:
        saved = graph.notes.add(name, text or "", tags or ())
    return describe([saved], "Saved")


@question(Topic.NOTES, "", "Flask.run", "--tag danger", options=())
def notes(
    graph: Graph,
    name: Name | None = None,
    *,
    tag: Annotated[str, About("Only notes with this tag.")] | None = None,
    kind: Annotated[str, About("Only links of this kind.")] | None = None,
) -> Document:
    """The notes and links on a symbol, or all of them."""
    found = graph.notes.all() if name is None else [*graph.notes.of(name), *graph.notes.links(name)]
    return describe(
        [each for each in found if tag in (None, *each.tags) and kind in (None, each.kind)], "Notes"
    )


@question(Topic.NOTES, "notes.json", effect=SideEffect.ADDS, rows=None)
def export_notes(graph: Graph, output: Annotated[str, About("The file to write.", Role.OUTPUT)]) -> Document:
    """Write every note to a file, to carry them to another checkout."""
    return Document(summary={"exported": counted(graph.notes.export_to(output), "note"), "file": output})


@question(Topic.NOTES, "notes.json", effect=SideEffect.ALTERS, rows=None)
def import_notes(graph: Graph, file: Annotated[str, About("A file of notes.", Role.INPUT)]) -> Document:
    """Add the notes in a file. Of two versions of a note, the newer stays."""
    return Document(summary={"imported": counted(graph.notes.import_from(file), "note")})
