"""`Toolbox`: asks questions of fresh graphs. Every call ends in an `Answer`, whatever goes wrong."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import wait
from contextlib import nullcontext
from pathlib import Path
from typing import Any, Literal

import attrs

from codegraph.analysis.blind_spots import BlindSpots
from codegraph.analysis.parameters import DIRECTORY, FORMAT, Role
from codegraph.analysis.question import Question, Topic
from codegraph.errors import CodegraphError, NoRoot, SymbolNotFound, UnknownTool
from codegraph.graph import Graph
from codegraph.indexing import Progress, unread_in
from codegraph.limits import CHARACTERS_PER_TOKEN, INSTRUCTIONS_SECONDS, MIN_CONTEXT_TOKENS, WAIT_POLL_SECONDS
from codegraph.notes.collection import Notes
from codegraph.present.export.reviews import FORMATS
from codegraph.present.text import Page, Style
from codegraph.store.cancellation import cancel_event, stop_if_cancelled
from codegraph.tools.answers import Answer, Form, IndexState, Status, answer, failure
from codegraph.tools.asking import document_for
from codegraph.tools.catalogue import DEFAULT_TOOLS, QUESTIONS
from codegraph.tools.horizon import horizon, stopped_at
from codegraph.tools.narrowing import narrowed
from codegraph.tools.question_log import QuestionLog
from codegraph.tools.repository import Repository, Root, StrPath, real_path
from codegraph.tools.roots import Roots
from codegraph.tools.waiting import EARLY_REMARK, in_background, names_in

_INSTRUCTIONS = (
    "codegraph answers questions about the structure of code, with file:line evidence. Prefer it to grep for "
    "definitions, callers and the effects of a change. Start a task with `context`. It sees edits by "
    "itself. A row marked possible can happen at run time, as through an interface; the other rows are what "
    "a compiler would find."
)
_FRAMEWORKS_LATER = "`overview` names any frameworks that have no rules."


@attrs.frozen
class Tool:
    """A question bound to a toolbox. `schema` is the JSON schema of its arguments."""

    name: str
    description: str
    schema: dict[str, Any] = attrs.field(repr=False)
    question: Question = attrs.field(repr=False)
    _toolbox: "Toolbox" = attrs.field(repr=False)

    def run(self, /, **arguments: Any) -> str:
        """The text of the answer, for the arguments that `schema` describes. It does not raise."""
        return self._toolbox.call(self.name, arguments).text

    async def arun(self, /, **arguments: Any) -> str:
        """`run`, to be awaited."""
        return (await self._toolbox.acall(self.name, arguments)).text


class Toolbox:
    """The tools for some roots: folders, workspaces or graphs. It may be shared between threads.

    `tools` is `"default"`, `"all"` or names. With `json`, an answer's text is its envelope. Without `paged`,
    an answer is whole unless a `limit` is given. Without `confined`, paths are as in a shell: they start
    from the working folder, and a file to read or write may be anywhere.

    With `patience`, a call waits at most so many seconds for the index, and then says when to ask again.
    During a first build, it answers what needs only definitions.

    `log` is a file in which to note each question: True for the one that `CODEGRAPH_LOG` names, if it is set.
    """

    def __init__(
        self,
        *roots: Root,
        tools: Literal["default", "all"] | Iterable[str] = "default",
        json: bool = False,
        style: Style = Style(),  # noqa: B008
        paged: bool = True,
        confined: bool = True,
        progress: Progress | bool | None = False,
        patience: float | None = None,
        log: bool | StrPath = True,
    ) -> None:
        self._questions = _chosen(tools)
        self._is_brief = list(self._questions) == list(DEFAULT_TOOLS)
        self._roots = Roots(roots, progress)
        self._form, self._paged, self._confined = Form(json, style), paged, confined
        self._patience = patience
        self._log = QuestionLog.chosen(log)

    def __iter__(self) -> Iterator[Tool]:
        return (Tool(q.name, q.description, self._schema(q), q, self) for q in self._questions.values())

    @property
    def instructions(self) -> str:
        """What to tell a model about the tools as a whole, and what they cannot see in the default root."""
        roots = [str(repository) for repository in self._roots.named]
        others = f" Give `directory` for another root: {'; '.join(roots[1:])}." if roots[1:] else ""
        if not roots:
            return _INSTRUCTIONS
        return " ".join([f"{_INSTRUCTIONS} Repository: {roots[0]}.{others}", *self._blind_spots()])

    def _blind_spots(self) -> list[str]:
        """A client is waiting, so if the index is slow to come, only the files are counted."""
        repository = self._roots.choose(None)[0]
        found = in_background(lambda: repository.refreshed(watched=self._patience is not None).blind_spots())
        try:
            if wait([found], INSTRUCTIONS_SECONDS).done or repository.root is None:
                return found.result().remarks
            counts, installs = unread_in(repository.root)
            return [*BlindSpots(counts, installs=installs).remarks, _FRAMEWORKS_LATER]
        except CodegraphError:
            # The first call meets the same error, and reports it.
            return []

    def call(self, name: str, arguments: Mapping[str, object] | None = None) -> Answer:
        """Refresh the graph, and ask it a question."""
        try:
            if name not in self._questions:
                raise UnknownTool(f"There is no tool {name!r}. There are {', '.join(self._questions)}.")
            return self._ask(self._questions[name], self._questions[name].checked(arguments or {}))
        except CodegraphError as error:
            return failure(error, self._form)
        except Exception as error:
            import logging

            logging.getLogger("codegraph").exception("%s failed", name)
            return failure(CodegraphError(f"{name} failed: {type(error).__name__}: {error}"), self._form)

    async def acall(self, name: str, arguments: Mapping[str, object] | None = None) -> Answer:
        """`call`, on a thread of its own. If it is cancelled, the question stops and any refresh goes on."""
        import asyncio

        cancelled = threading.Event()

        def call() -> Answer:
            cancel_event.set(cancelled)
            return self.call(name, arguments)

        try:
            return await asyncio.wrap_future(in_background(call))
        finally:
            cancelled.set()

    def prepare(self) -> None:
        """Build the default root's index now, so that the first question need not. It may raise."""
        self._roots.choose(None)[0].refreshed(watched=self._patience is not None)

    def locate(self, file: str) -> Path:
        """Where a file of the default root's graph is on disk."""
        return self._roots.choose(None)[0].on_disk(file)

    def complete(self, prefix: str) -> list[str]:
        """The names in the default root that start with `prefix`. It never waits for a first index."""
        repository, _ = self._roots.choose(None)
        if not (prefix.strip() and repository.is_indexed):
            return []
        symbols = repository.refreshed().search(prefix.rstrip(".") or prefix)
        names = {name for symbol in symbols for name in (symbol.name, symbol.qualified_name)}
        return sorted(name for name in names if name.startswith(prefix))

    def root_arguments(self) -> list[str]:
        """The default root as `parse_roots` reads it, from any folder."""
        repository, _ = self._roots.choose(None)
        if isinstance(repository.root, Path):
            return [str(repository.root)]
        return [f"{name}={folder}".removeprefix("=") for name, folder in repository.folders.items()]

    def wait(self) -> None:
        """Block while an explorer that a call started is running."""
        for repository in self._roots:
            if repository.explorer:
                repository.explorer.wait()

    def close(self) -> None:
        """Stop the explorers that calls started."""
        for repository in self._roots:
            if repository.explorer:
                repository.explorer.stop()
                repository.explorer = None

    def _schema(self, question: Question) -> dict[str, Any]:
        """The default tools take the refinements too, but spend none of an agent's context on them."""
        shown = [p for p in question.parameters if not (self._is_brief and p in question.refinements)]
        required = [parameter.name for parameter in shown if parameter.required]
        schema = {"type": "object", "properties": {parameter.name: parameter.schema for parameter in shown}}
        return schema | {"required": required} if required else schema

    def _ask(self, question: Question, given: dict[str, Any]) -> Answer:
        directory = given.pop(DIRECTORY.name, None)
        try:
            repository, base = self._roots.choose(directory) if question.needs else (None, None)
        except NoRoot:
            if not question.works_without_repository:
                raise
            repository = base = None
        found = self._when_fresh(
            question, given, repository, base or (None if self._confined else Path.cwd())
        )
        if self._log and repository:
            self._log.asked(question.name, given, found.status, repository)
        return found

    def _when_fresh(
        self, question: Question, given: dict[str, Any], repository: Repository | None, base: Path | None
    ) -> Answer:
        if not (repository and "graph" in question.needs):
            with repository.lock if repository else nullcontext():
                return self._answer(question, given, repository, base, None)
        pack = self._resolved(question, given, repository, base)["pack"] if "pack" in given else None
        if self._patience is None:
            with repository.lock:
                return self._answer(question, given, repository, base, repository.refreshed(pack))

        deadline, tried = time.monotonic() + self._patience, None
        refresh = in_background(lambda: repository.refreshed(pack, watched=True))
        while not wait([refresh], WAIT_POLL_SECONDS).done:
            stop_if_cancelled()
            if question.topic is Topic.READ:
                names = names_in(question, self._resolved(question, given, repository, base))
                if (early := repository.watch.definitions(names)) and early is not tried:
                    # A question that needs more than definitions fails on these, and so waits for the whole.
                    tried, graph = early, Graph(early, Notes(early))
                    found = self._answer(question, given, repository, base, graph, [EARLY_REMARK])
                    if found.status is Status.OK and found.envelope["results"] and early.is_current:
                        return found
            if time.monotonic() > deadline:
                raise repository.watch.not_ready()
        with repository.lock:
            return self._answer(question, given, repository, base, refresh.result())

    def _answer(
        self,
        question: Question,
        given: dict[str, Any],
        repository: Repository | None,
        base: Path | None,
        graph: Graph | None,
        remarks: Iterable[str] = (),
    ) -> Answer:
        def elsewhere(error: CodegraphError | None) -> list[str]:
            if repository and isinstance(error, SymbolNotFound) and error.reference:
                return self._roots.others_with(error.reference, repository)
            return []

        state = None
        stop_if_cancelled()
        try:
            state = IndexState.of(graph) if graph else None
            given = self._resolved(question, given, repository, base) if repository else given
            limit = given.get("limit", question.rows if self._paged else None)

            def page_for(arguments: dict[str, Any], *more: str) -> Page:
                document = document_for(question, arguments, graph=graph, repository=repository)
                refined = {each.name: given[each.name] for each in question.refinements if each.name in given}
                if graph:
                    document = narrowed(document, graph, refined.get("scope"), refined.get("tests", True))
                said = [*document.remarks, *remarks, *more, *elsewhere(document.error)]
                document = attrs.evolve(document, remarks=said)
                return Page(document, given.get("offset", 0), limit)

            depth = horizon(question, given, graph) if graph and limit else None
            page = page_for(given | {"depth": depth}, stopped_at(depth, self._form.style)) if depth else None
            if page is None or page.next_offset is None:
                page = page_for(self._affordable(question, given))
            if repository and FORMAT in question.refinements and FORMAT.name in given:
                body = FORMATS[given[FORMAT.name]](page.document, repository.in_checkout)
                page = attrs.evolve(page, document=attrs.evolve(page.document, body=body))
            return answer(page, self._form, graph, state, draw=given.get("mermaid", False))
        except CodegraphError as error:
            return failure(error, self._form, state, given.get("limit"), self._paged, elsewhere(error))

    def _affordable(self, question: Question, given: dict[str, Any]) -> dict[str, Any]:
        """The arguments, with a budget in `tokens` lowered to what the style's own budget holds."""
        tokens = next((each for each in question.own_parameters if each.name == "tokens"), None)
        if tokens is None or self._form.style.budget is None:
            return given
        # An envelope has fields of its own, and escapes the text.
        characters = self._form.style.budget * (0.7 if self._form.json else 1)
        most = max(int(characters) // CHARACTERS_PER_TOKEN, MIN_CONTEXT_TOKENS)
        return given | {"tokens": min(given.get("tokens", tokens.default), most)}

    def _resolved(
        self, question: Question, given: dict[str, Any], repository: Repository, base: Path | None
    ) -> dict[str, Any]:
        """The arguments with their paths made those of the graph, and `in_file` joined to the name."""

        def resolve(text: str, role: Role) -> str:
            if role in (Role.SYMBOL, Role.PLACE):
                return repository.reference(text, role, base)
            return str(repository.confined(text, role, base) if self._confined else real_path(text))

        resolved = dict(given)
        for parameter in question.parameters:
            if parameter.name in given and (role := parameter.about.role) is not Role.TEXT:
                resolved[parameter.name] = _each(given[parameter.name], resolve, role)
        if (file := resolved.get("in_file")) and "name" in given:
            resolved["name"] = _each(given["name"], lambda name: f"{file}::{name}")
        return resolved


def _each(value: str | list[str], change: Callable[..., str], *more: object) -> str | list[str]:
    return [change(item, *more) for item in value] if isinstance(value, list) else change(value, *more)


def _chosen(tools: str | Iterable[str]) -> dict[str, Question]:
    groups: dict[str, Iterable[str]] = {"default": DEFAULT_TOOLS, "all": QUESTIONS}
    given = tools.replace(",", " ").split() if isinstance(tools, str) else tools
    names = [name for each in given for name in groups.get(each, [each.replace("-", "_")])]
    if unknown := [name for name in names if name not in QUESTIONS] or (not names and [""]):
        raise UnknownTool(
            f"There is no tool {unknown[0]!r}. Give default, all, or any of {', '.join(QUESTIONS)}."
        )
    return {name: QUESTIONS[name] for name in names}
