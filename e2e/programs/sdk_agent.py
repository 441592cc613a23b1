"""Asks `didcall mcp` what an agent would, through either major version of the official Python SDK.

Its arguments are the server's command. It prints each finding with its call and its rule's page.
The SDK holds every answer against the tool's output schema.
"""

import asyncio
import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

import mcp
from mcp.client.stdio import stdio_client


@asynccontextmanager
async def connect() -> AsyncIterator[Any]:
    transport = stdio_client(mcp.StdioServerParameters(command=sys.argv[1], args=sys.argv[2:]))
    if version("mcp").startswith("1."):
        async with transport as streams, mcp.ClientSession(*streams) as session:
            await session.initialize()
            yield session
    else:
        async with mcp.Client(transport) as client:
            yield client


async def main() -> None:
    async with connect() as session:
        await session.list_tools()

        async def ask(tool: str, **arguments: str) -> dict:
            result = await session.call_tool(tool, arguments)
            return result.model_dump(by_alias=True)["structuredContent"]

        causes = [
            {
                "finding": finding,
                "call": await ask("read_call", call=finding["call"]),
                "rule": await ask("explain_rule", rule=finding["rule"]),
            }
            for finding in (await ask("find_failures"))["findings"]
            if "call" in finding
        ]
        found = await ask("search_traffic", query="event loop")
    print(json.dumps({"causes": causes, "found": found}))


asyncio.run(main())
