"""One turn on the OpenAI Agents SDK, over the Responses API. Its argument is a Setup as JSON."""

import asyncio
import json
import sys

from agents import Agent, OpenAIResponsesModel, Runner, set_tracing_disabled
from agents.mcp import MCPServerSse, MCPServerStdio, MCPServerStreamableHttp
from openai import AsyncOpenAI


async def main(setup: dict) -> None:
    set_tracing_disabled(True)
    endpoint = setup["server"]
    limits = {"client_session_timeout_seconds": 60} if setup["patient"] else {}
    match endpoint["transport"]:
        case "stdio":
            command = {"command": endpoint["command"], "args": endpoint["args"]}
            server = MCPServerStdio(command, **limits)
        case "http":
            server = MCPServerStreamableHttp({"url": endpoint["url"]}, **limits)
        case "sse":
            server = MCPServerSse({"url": endpoint["url"]}, **limits)

    client = AsyncOpenAI(base_url=f"{setup['model_url']}/v1", api_key=setup["api_key"])
    async with server:
        agent = Agent("notes", model=OpenAIResponsesModel("scripted", client), mcp_servers=[server])
        print((await Runner.run(agent, setup["prompt"])).final_output)


asyncio.run(main(json.loads(sys.argv[1])))
