"""Makes a page, or an error, into an `Answer`. The same state and request give the same bytes."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Self

import attrs
import msgspec

from codegraph.errors import (
    AmbiguousRoute,
    AmbiguousSymbol,
    CodegraphError,
    InvalidArgument,
    InvalidRoot,
    RouteNotFound,
    StillIndexing,
    SymbolNotFound,
)
from codegraph.graph import Graph
from codegraph.limits import PAGE_ROWS
from codegraph.present.export.envelope import page_fields
from codegraph.present.text import Document, Page, Style, render
from codegraph.present.text.bodies import body_text, drawing
from codegraph.present.text.layout import longest_fitting
from codegraph.present.text.sources import Sources
from codegraph.present.words import counted
from codegraph.tools.guidance import candidates_of, message_of, next_action


class Status(StrEnum):
    """How a call ended. An empty answer is `ok`."""

    OK = "ok"
    NOT_FOUND = "not_found"
    AMBIGUOUS = "ambiguous"
    INVALID_REQUEST = "invalid_request"
    INDEXING = "indexing"
    """Only from a toolbox with `patience`: ask again later."""
    ERROR = "error"


@attrs.frozen
class Answer:
    """`text` is for the caller to show. It `failed` if it reports a broken rule or a broken call."""

    status: Status
    text: str
    envelope: dict[str, Any] = attrs.field(repr=False)
    failed: bool = False


@attrs.frozen
class Form:
    """Whether an answer's text is its envelope, and if not, how it is set."""

    json: bool
    style: Style


@attrs.frozen
class IndexState:
    """What an answer rests on."""

    generation: int
    commit: str | None
    partly_parsed: int
    skipped: int
    problems: tuple[str, ...]
    """Of plugins and manifests."""

    @classmethod
    def of(cls, graph: Graph) -> Self:
        diagnostics = graph.diagnostics
        skipped = {each.file for each in diagnostics if each.message.startswith("skipped")}
        partial = {each.file for each in diagnostics if each.file} - skipped
        problems = tuple(each.message for each in diagnostics if not each.file)
        return cls(graph.generation, graph.commit, len(partial), len(skipped), problems)

    @property
    def remarks(self) -> list[str]:
        partial = f"{counted(self.partly_parsed, 'file')} only partly parsed; `overview` says which."
        return [*[partial] * (self.partly_parsed > 0), *(f"Warning: {each}" for each in self.problems)]


def answer(
    page: Page, form: Form, graph: Graph | None = None, state: IndexState | None = None, *, draw: bool = False
) -> Answer:
    """The answer that shows a page. With `draw`, its text is a diagram of the rows."""
    document, error = page.document, page.document.error
    sources = Sources(graph) if graph else None
    status = _status(error)
    opening: dict[str, Any] = {"status": status.value}
    if error:
        opening |= {"code": error.code, "message": message_of(error), "next_action": next_action(error)}

    def enveloped(part: Page) -> dict[str, Any]:
        fields = opening | page_fields(part, sources) | {"failed": document.failed} | _state_fields(state)
        style = attrs.evolve(form.style, budget=None) if form.json else form.style
        return fields | {"text": drawing(part, style)} if draw else fields

    if form.json:
        page = longest_fitting(page, form.style, lambda part: _json(enveloped(part)))
    envelope = enveloped(page)
    if form.json:
        text = _json(_within_budget(envelope, form.style.budget))
    elif draw:
        text = envelope["text"]
    elif document.body is not None:
        text = body_text(document.body, form.style)
    else:
        text = render(attrs.evolve(page, document=_annotated(document, state)), form.style, sources)
    return Answer(status, text, envelope, document.failed)


def failure(
    error: CodegraphError,
    form: Form,
    state: IndexState | None = None,
    limit: int | None = None,
    paged: bool = True,
    remarks: Sequence[str] = (),
) -> Answer:
    """The answer that says what went wrong and what to do, with any candidates."""
    document = Document(candidates_of(error), message_of(error), remarks=list(remarks), error=error)
    return answer(Page(document, limit=limit or (PAGE_ROWS if paged else None)), form, state=state)


def _status(error: CodegraphError | None) -> Status:
    match error:
        case None:
            return Status.OK
        case SymbolNotFound() | RouteNotFound():
            return Status.NOT_FOUND
        case AmbiguousSymbol() | AmbiguousRoute():
            return Status.AMBIGUOUS
        case InvalidArgument() | InvalidRoot():
            return Status.INVALID_REQUEST
        case StillIndexing():
            return Status.INDEXING
    return Status.ERROR


def _state_fields(state: IndexState | None) -> dict[str, Any]:
    if state is None:
        return {"index": None, "commit": None}
    index = {
        "generation": state.generation,
        "freshness": "fresh",
        "partly_parsed": state.partly_parsed,
        "skipped": state.skipped,
        "problems": list(state.problems),
    }
    return {"index": index, "commit": state.commit}


def _annotated(document: Document, state: IndexState | None) -> Document:
    """With what the envelope has fields for."""
    lists_them = any(section.name == "diagnostics" for section in document.sections)
    remarks = [*document.remarks, *(state.remarks if state and not lists_them else ())]
    if document.error:
        remarks.append(next_action(document.error))
    return attrs.evolve(document, remarks=remarks)


def _within_budget(envelope: dict[str, Any], budget: int | None) -> dict[str, Any]:
    """The envelope, or if even its first row is too long, one that says so and how to go past that row."""
    if budget is None or (size := len(_json(envelope))) <= budget:
        return envelope
    message = f"It needs a budget of {size}."
    kept = {name: envelope[name] for name in ("status", "total", "next_offset", "failed")}
    return kept | {"results": [], "truncated": True, "message": message}


def _json(envelope: dict[str, Any]) -> str:
    return msgspec.json.encode(_encodable(envelope)).decode()


def _encodable(envelope: dict[str, Any]) -> dict[str, Any]:
    """A message may quote an argument that is not valid Unicode."""
    if "message" not in envelope:
        return envelope
    return envelope | {"message": envelope["message"].encode(errors="backslashreplace").decode()}
