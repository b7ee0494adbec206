"""Lists a toolbox's tools and passes calls on to it. Only text is sent, since some clients hide the rest."""

import asyncio
from importlib.metadata import version
from typing import Any

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from codegraph.tools import Effect, Status, Tool, Toolbox
from codegraph_mcp.progress import IndexProgress

_ALWAYS_LOADED = "get_symbol"
_PROGRESS_INTERVAL_SECONDS = 0.25
"""Between two notifications to a client that waits for the index."""


def serve(toolbox: Toolbox, progress: IndexProgress) -> None:
    """Serve on stdio until the input closes."""
    listing = types.ListToolsResult(tools=[_described(tool) for tool in toolbox])

    async def list_tools(context: ServerRequestContext[Any], params: object) -> types.ListToolsResult:
        return listing

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        reported = 0
        pending = asyncio.ensure_future(toolbox.acall(params.name, params.arguments))
        try:
            while not (await asyncio.wait([pending], timeout=_PROGRESS_INTERVAL_SECONDS))[0]:
                if progress.message and progress.steps > reported:
                    reported = progress.steps
                    await context.session.report_progress(reported, message=progress.message)
        finally:
            pending.cancel()
        answer = pending.result()
        is_error = answer.status in (Status.INVALID_REQUEST, Status.ERROR)
        return types.CallToolResult(content=[types.TextContent(text=answer.text)], is_error=is_error)

    server = Server(
        "codegraph",
        version=version("codegraph-core-mcp"),
        instructions=toolbox.instructions,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )

    async def run() -> None:
        async with stdio_server() as (requests, responses):
            await server.run(requests, responses, server.create_initialization_options())

    asyncio.run(run())


def _described(tool: Tool) -> types.Tool:
    effect = tool.question.effect
    annotations = types.ToolAnnotations(read_only_hint=effect is Effect.READS, open_world_hint=False)
    if effect is not Effect.READS:
        annotations.destructive_hint = effect is Effect.ALTERS
    described = types.Tool(
        name=tool.name, description=tool.description, input_schema=tool.schema, annotations=annotations
    )
    if tool.name == _ALWAYS_LOADED:
        described.meta = {"anthropic/alwaysLoad": True}
    return described
