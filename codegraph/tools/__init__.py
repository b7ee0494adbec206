"""Every question as a tool that any agent framework can embed. The CLI and the MCP server are made of these.

    toolbox = Toolbox("path/to/repo")
    print(toolbox.call("get_symbol", {"name": "Flask.run"}).text)

A question is defined once, in `codegraph.analysis`.
"""

from codegraph.analysis.parameters import About, Role
from codegraph.analysis.parameters import QuestionParameter as Parameter
from codegraph.analysis.question import Question, Topic
from codegraph.analysis.question import SideEffect as Effect
from codegraph.present.text import Style
from codegraph.present.words import shell_line
from codegraph.tools.answers import Answer, Status
from codegraph.tools.catalogue import DEFAULT_TOOLS, QUESTIONS
from codegraph.tools.installing import import_optional, server_command
from codegraph.tools.question_log import QuestionLog
from codegraph.tools.repository import Root
from codegraph.tools.roots import enclosing_checkout, parse_roots
from codegraph.tools.toolbox import Tool, Toolbox

__all__ = [
    "DEFAULT_TOOLS",
    "QUESTIONS",
    "About",
    "Answer",
    "Effect",
    "Parameter",
    "Question",
    "QuestionLog",
    "Role",
    "Root",
    "Status",
    "Style",
    "Tool",
    "Toolbox",
    "Topic",
    "enclosing_checkout",
    "import_optional",
    "parse_roots",
    "server_command",
    "shell_line",
]
