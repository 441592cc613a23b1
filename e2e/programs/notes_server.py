"""A one-tool server for either major version of the official Python SDK, faulty on request."""

import argparse
import asyncio
import os
import sys
import time
from importlib.metadata import version
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--transport", choices=["stdio", "http", "sse"], default="stdio")
parser.add_argument("--port", type=int, default=0)
parser.add_argument("--fault", default="none")
parser.add_argument("--cors", action="store_true", help="let web pages connect")
options = parser.parse_args()


async def save(path: str, content: str) -> str:
    (options.folder / path).write_text(content)
    return f"Wrote {len(content)} characters to {path}"


async def loop_in_async_tool(path: str, content: str) -> str:
    return asyncio.run(save(path, content))


def loop_in_sync_tool(path: str, content: str) -> str:
    return asyncio.run(save(path, content))


async def dies_in_call(path: str, content: str) -> str:
    print("fatal: the notes index is corrupt", file=sys.stderr, flush=True)
    os._exit(3)


async def slow_call(path: str, content: str) -> str:
    saved = await save(path, content)
    await asyncio.sleep(7)
    return saved


TOOLS = {
    "none": save,
    "stale-instructions": save,
    "slow-start": save,
    "exits-at-start": save,
    "loop-in-sync-tool": loop_in_sync_tool,
    "loop-in-async-tool": loop_in_async_tool,
    "dies-in-call": dies_in_call,
    "slow-call": slow_call,
}

# These come before the SDK's slow import, which a host that does not wait could outrun.
if options.fault == "slow-start":
    time.sleep(6)
if options.fault == "exits-at-start":
    sys.exit("The environment variable NOTES_DATABASE is not set")

advertised = "save_note" if options.fault == "stale-instructions" else "write_file"
instructions = f"To store a note, call the {advertised} tool with a path and the content."
address = {} if options.transport == "stdio" else {"host": "127.0.0.1", "port": options.port}

# Version 1 takes the address when the server is made, and version 2 when it is run.
if version("mcp").startswith("1."):
    from mcp.server.fastmcp import FastMCP

    server, run_options = FastMCP("notes", instructions=instructions, **address), {}
else:
    from mcp.server import MCPServer

    server, run_options = MCPServer("notes", instructions=instructions), address

from mcp.types import ToolAnnotations  # noqa: E402

server.add_tool(
    TOOLS[options.fault],
    name="write_file",
    description="Write a note to a file, replacing what it held.",
    annotations=ToolAnnotations(idempotentHint=True),
)
if options.cors:
    import uvicorn
    from starlette.middleware.cors import CORSMiddleware

    app = server.sse_app() if options.transport == "sse" else server.streamable_http_app()
    allowed = {f"allow_{what}": ["*"] for what in ["origins", "methods", "headers"]}
    uvicorn.run(CORSMiddleware(app, expose_headers=["mcp-session-id"], **allowed), **address)
    sys.exit()
server.run("streamable-http" if options.transport == "http" else options.transport, **run_options)
