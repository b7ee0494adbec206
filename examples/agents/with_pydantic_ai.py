"""A pydantic-ai agent with codegraph's tools.

pip install "pydantic-ai-slim[anthropic]"
python with_pydantic_ai.py anthropic:claude-sonnet-4-5 path/to/repo "What calls make_response?"
"""

import sys

from pydantic_ai import Agent, Tool
from pydantic_ai.models import Model

from codegraph.tools import Toolbox


def ask(model: str | Model, root: str, question: str) -> str:
    """The model's answer to a question about the repository at `root`."""
    toolbox = Toolbox(root)
    tools = [Tool.from_schema(tool.run, tool.name, tool.description, tool.schema) for tool in toolbox]
    return Agent(model, instructions=toolbox.instructions, tools=tools).run_sync(question).output


if __name__ == "__main__":
    print(ask(*sys.argv[1:]))
