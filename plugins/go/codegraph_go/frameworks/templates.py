"""The templates that html/template, text/template and the routers' contexts render."""

from collections.abc import Iterator
from functools import partial

from codegraph.plugin import Expression, Framework, Use, named, under
from codegraph.plugin.findings import Claim, Effect, Template
from codegraph_go.frameworks.names import ECHO_PATHS, FIBER_PATHS, GIN_PATHS, typed

_PACKAGES = ("html/template", "text/template")
_TEMPLATE = named(_PACKAGES, "Template")
_MAKERS = ("New", "ParseFiles", "ParseGlob", "ParseFS")


def _named(position: int, use: Use) -> Iterator[Claim]:
    yield from [Effect("template", text) for text in use.argument(position).templates]


def _execute(use: Use) -> Iterator[Claim]:
    yield from [Effect("template", text) for text in _sources(use.receiver)]


def _sources(template: Expression) -> list[Template]:
    """The files that a template is parsed from, or the name under which it is looked up."""
    call = template.made_by
    if call is None:
        return []
    if call.method in ("ParseFiles", "ParseFS", "Lookup"):
        return [item.template for each in call.arguments[call.method == "ParseFS" :] for item in each.items]
    return _sources(call.argument(0) if call.method == "Must" else call.receiver or call.returned)


TEMPLATES = Framework(
    "templates",
    "go",
    rules={
        **under(_TEMPLATE, {"ExecuteTemplate": partial(_named, 1), "Execute": _execute}),
        **under(named(GIN_PATHS, "Context"), {"HTML": partial(_named, 1)}),
        **under(named(ECHO_PATHS, "Context"), {"Render": partial(_named, 1)}),
        **under(named(FIBER_PATHS, "Ctx"), {"Render": partial(_named, 0)}),
    },
    results=typed(
        _PACKAGES,
        dict.fromkeys(
            (
                "Must",
                *_MAKERS,
                *named(["Template"], *_MAKERS, "Parse", "Funcs", "Delims", "Option", "Lookup", "Clone"),
            ),
            "Template",
        ),
    ),
)
