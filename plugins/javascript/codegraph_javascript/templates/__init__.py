"""The hosts for component files. Each compiles a template to JavaScript, and hands it over with the scripts.

The compiled code calls a few functions that only the frontend knows; see `frontend/components.py`.
"""

from typing import ClassVar

from codegraph.plugin import Code, Definition, FileFacts, Host, Trait, assign_top_level


class _ComponentFile(Host):
    """A file that is one component. What its instance script does at the top level, the component does."""

    guest = "javascript"
    api_version: ClassVar[int] = 2

    def finish(self, path: str, source: str, facts: FileFacts) -> None:
        from codegraph_javascript.templates.markup import scripts

        module, component = facts.definitions[:2]
        assert Trait.COMPONENT in component.traits
        component.start_line, component.line, component.end_line = 1, 1, module.end_line
        spans = [
            range(source.count("\n", 0, script.start) + 1, source.count("\n", 0, script.end) + 2)
            for script in scripts(source)
            if self.runs_per_instance({attribute.name for attribute in script.tag.attributes})
        ]

        def owner_at(line: int) -> Definition | None:
            return component if any(line in span for span in spans) else None

        assign_top_level(facts, owner_at)

    def runs_per_instance(self, attributes: set[str]) -> bool:
        """Whether a script with these attributes runs for each instance, and not once as a module."""
        return not attributes & {"module", "context"}


class Vue(_ComponentFile):
    """Vue 2 and 3 single-file components."""

    name, extensions = "vue", (".vue",)

    def code(self, path: str, source: str) -> Code:
        from codegraph_javascript.templates.vue import compile_file

        return compile_file(source)

    def runs_per_instance(self, attributes: set[str]) -> bool:
        return "setup" in attributes


class Svelte(_ComponentFile):
    """Svelte 3, 4 and 5 components."""

    name, extensions = "svelte", (".svelte",)

    def code(self, path: str, source: str) -> Code:
        from codegraph_javascript.templates.svelte import compile_file

        return compile_file(source)


class Angular(Host):
    """The template file of an Angular component, which lies beside the class."""

    name, extensions, guest, companion = "angular", (".html",), "javascript", ".ts"
    api_version = 2

    def code(self, path: str, source: str) -> Code:
        from codegraph_javascript.templates.angular import compile_file

        return compile_file(source)
