"""The examples, run by each framework's offline model, which calls a tool and repeats what it said."""

import runpy
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples/agents"
CITED = "shop/prices.py:10  total"


def test_langchain(shop, monkeypatch):
    monkeypatch.setenv("LANGSMITH_TRACING_V2", "false")
    from langchain_core.language_models import GenericFakeChatModel
    from langchain_core.messages import AIMessage
    from langchain_core.utils.function_calling import convert_to_openai_tool

    offered = {}

    class Model(GenericFakeChatModel):
        def bind_tools(self, tools, **options):
            offered.update({tool.name: convert_to_openai_tool(tool)["function"] for tool in tools})
            return self

        def _generate(self, messages, *arguments, **options):
            if messages[-1].type == "tool":
                self.messages = iter([messages[-1].content])
            return super()._generate(messages, *arguments, **options)

    call = AIMessage("", tool_calls=[{"name": "trace", "args": {"name": "tax"}, "id": "1"}])
    ask = runpy.run_path(EXAMPLES / "with_langchain.py")["ask"]
    assert CITED in ask(Model(messages=iter([call])), str(shop), "What calls tax?")
    assert offered["trace"]["parameters"]["required"] == ["name"]


def test_pydantic_ai(shop):
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart, ToolReturnPart
    from pydantic_ai.models.function import FunctionModel

    def model(messages, info):
        assert {tool.name: tool for tool in info.function_tools}["trace"].parameters_json_schema[
            "required"
        ] == ["name"]
        last = messages[-1].parts[-1]
        is_result = isinstance(last, ToolReturnPart)
        return ModelResponse(
            [TextPart(last.content) if is_result else ToolCallPart("trace", {"name": "tax"})]
        )

    ask = runpy.run_path(EXAMPLES / "with_pydantic_ai.py")["ask"]
    assert CITED in ask(FunctionModel(model), str(shop), "What calls tax?")
