"""Questions about the graph itself, for the authors of plugins and for anyone who doubts an answer."""

from codegraph.analysis import arguments
from codegraph.analysis.lookup import find_files
from codegraph.analysis.snapshot import Snapshot
from codegraph.errors import InvalidArgument
from codegraph.model import Reference
from codegraph.questions.base import Questions, question


class Inspection(Questions):
    """Texts to print. Their form may change."""

    @question
    def facts(self, file: Reference) -> str:
        """What a file's plugin extracted from it: definitions, sites and terms."""
        from codegraph.analysis.inspection import facts

        with self._reading() as graph:
            return facts(graph, _one_file(graph, file))

    @question
    def why(self, site: str) -> str:
        """How each site on a line, given as `file:line`, came to its target or failed to."""
        from codegraph.analysis.inspection import why

        file, _, line = arguments.text("site", site).rpartition(":")
        if not (file and line.isdecimal()):
            raise InvalidArgument(f"site must be a file and a line, such as 'src/app.py:12', not {site!r}")
        with self._reading() as graph:
            return why(graph, _one_file(graph, file), int(line))


def _one_file(graph: Snapshot, ref: Reference) -> str:
    modules = find_files(graph, ref)
    if len(modules) != 1 or not modules[0].file:
        raise InvalidArgument(f"file must be one file of the repository, not {ref!r}")
    return modules[0].file
