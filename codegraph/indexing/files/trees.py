"""The name under which the export loader imports `MemoryTree`."""

from codegraph.indexing.files.memory import MemoryTree

Sources = MemoryTree
