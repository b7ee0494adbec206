"""Questions to ask before and after a change."""

from codegraph.analysis import arguments
from codegraph.analysis.impact import impact
from codegraph.analysis.lookup import find_subjects
from codegraph.analysis.review import review
from codegraph.analysis.snapshot import reading
from codegraph.analysis.tests import reach, tests, untested
from codegraph.model import Confidence, Reference
from codegraph.questions.base import Questions, question
from codegraph.reports import Review
from codegraph.results import Hits, Impact, ReachingTests


class Consequences(Questions):
    """What a change affects. A class, a file or a folder stands for all that it holds."""

    @question
    def impact(
        self, ref: Reference, depth: int | None = None, *, confidence: str = Confidence.POSSIBLE
    ) -> Impact:
        """Each symbol that a change to `ref` can affect, nearest first, with the `chain` that shows why."""
        depth, possible = arguments.bound("depth", depth), arguments.allows_possible(confidence)
        with self._reading() as graph:
            return impact(graph, graph.with_members(find_subjects(graph, ref)), depth, possible)

    @question
    def tests(
        self, ref: Reference, depth: int | None = None, *, confidence: str = Confidence.POSSIBLE
    ) -> ReachingTests:
        """The test cases that reach `ref`, with their `commands`, and whether that is a `lower_bound`."""
        depth, possible = arguments.bound("depth", depth), arguments.allows_possible(confidence)
        with self._reading() as graph:
            return tests(graph, graph.with_members(find_subjects(graph, ref)), depth, possible)

    @question
    def reach(
        self, ref: Reference, depth: int | None = None, *, confidence: str = Confidence.POSSIBLE
    ) -> Hits:
        """The production symbols that a test, or any other code, reaches."""
        depth, possible = arguments.bound("depth", depth), arguments.allows_possible(confidence)
        with self._reading() as graph:
            return reach(graph, graph.with_members(find_subjects(graph, ref)), depth, possible)

    @question
    def untested(self) -> Hits:
        """The production functions and methods that no test reaches."""
        with self._reading() as graph:
            return untested(graph)

    @question
    def review(self, base: str = "HEAD", head: str | None = None) -> Review:
        """Compare two git revisions. With no `head`, that is the working tree, refreshed first.

        Nothing is checked out. Raises `GitError` for an unknown revision, no commits, or no git.
        """
        before = self._index.at_revision(arguments.text("base", base))
        after = self._index if head is None else self._index.at_revision(arguments.text("head", head))
        if head is None:
            self._index.refresh()
        with reading(before) as earlier, reading(after) as later:
            return review(earlier, later, before.commit or base, head and after.commit)
