"""A bare client on either major version of the official Python SDK.

Its arguments are an Endpoint and the arguments for `write_file`, as JSON. It prints what it saw.
"""

import asyncio
import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

import mcp
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

server, arguments = map(json.loads, sys.argv[1:])


@asynccontextmanager
async def connect() -> AsyncIterator[tuple[Any, str, str]]:
    """Yields the session, its revision and the server's instructions."""
    if server["transport"] == "stdio":
        launch = mcp.StdioServerParameters(command=server["command"], args=server["args"])
        transport = stdio_client(launch)
    else:
        opener = sse_client if server["transport"] == "sse" else streamable_http_client
        transport = opener(server["url"])
    if version("mcp").startswith("1."):
        async with transport as streams, mcp.ClientSession(*streams[:2]) as session:
            welcome = await session.initialize()
            yield session, welcome.protocolVersion, welcome.instructions
    else:
        async with mcp.Client(transport) as client:
            yield client, client.protocol_version, client.instructions


async def main() -> None:
    async with connect() as (session, revision, instructions):
        tools = [tool.name for tool in (await session.list_tools()).tools]
        text = (await session.call_tool("write_file", arguments)).content[0].text
    seen = {"revision": revision, "instructions": instructions, "tools": tools, "text": text}
    print(json.dumps(seen))


asyncio.run(main())
