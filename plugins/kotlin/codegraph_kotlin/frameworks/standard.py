"""The standard library's part in texts and files, and the frameworks that have no rules."""

import re

from codegraph.plugin import Framework, Sink, Use, named, printf, under
from codegraph.plugin.findings import Template


def _format(use: Use) -> Template:
    return printf(use.receiver.template, use.arguments)


def _trimmed(use: Use) -> Template:
    """`trimMargin` drops the `|` that starts each line."""
    parts = use.receiver.template
    return tuple([_MARGIN.sub("\n", each) if isinstance(each, str) else each for each in parts])


_MARGIN = re.compile(r"\n[ \t]*\|")

STANDARD = Framework(
    "kotlin",
    "kotlin",
    fluent=frozenset({*named(["kotlin"], "apply", "also"), *named(["kotlin.text"], "trimIndent", "orEmpty")}),
    texts={"kotlin.text.format": _format, "kotlin.text.trimMargin": _trimmed},
    sinks=under(
        ["kotlin.io"], {"readText readLines readBytes writeText writeBytes appendText": [Sink("path", None)]}
    ),
)

OTHERS = Framework(
    "kotlin-others",
    "java",
    without_rules={
        "org.http4k": "http4k",
        "org.jetbrains.exposed": "Exposed",
        "org.ktorm": "Ktorm",
        "androidx.room": "Room",
        "app.cash.sqldelight": "SQLDelight",
    },
)
