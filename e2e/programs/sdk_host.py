"""A host on the official Python SDK that starts a stdio server, saves a note, and says how."""

import asyncio
import json
import sys

from mcp import Client, StdioServerParameters


async def main(command: str, *args: str) -> None:
    async with Client(StdioServerParameters(command=command, args=list(args))) as client:
        await client.list_tools()
        result = await client.call_tool("write_file", {"path": "note.txt", "content": "你好\nhi"})
        print(json.dumps({"revision": client.protocol_version, "failed": result.is_error}))


asyncio.run(main(*sys.argv[1:]))
