"""A LangChain agent with codegraph's tools.

pip install langchain langchain-anthropic
python with_langchain.py anthropic:claude-sonnet-4-5 path/to/repo "What calls make_response?"
"""

import sys

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import HumanMessage
from langchain_core.tools import StructuredTool

from codegraph.tools import Toolbox


def ask(model: str | BaseChatModel, root: str, question: str) -> str:
    """The model's answer to a question about the repository at `root`."""
    toolbox = Toolbox(root)
    tools = [
        StructuredTool(name=tool.name, description=tool.description, args_schema=tool.schema, func=tool.run)
        for tool in toolbox
    ]
    agent = create_agent(model, tools, system_prompt=toolbox.instructions)
    return str(agent.invoke({"messages": [HumanMessage(question)]})["messages"][-1].text)


if __name__ == "__main__":
    print(ask(*sys.argv[1:]))
