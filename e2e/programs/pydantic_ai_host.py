"""One turn on pydantic-ai, over Anthropic Messages. Its argument is a Setup as JSON."""

import asyncio
import json
import sys

from fastmcp.client.transports import StdioTransport
from pydantic_ai import Agent
from pydantic_ai.mcp import MCPToolset
from pydantic_ai.models.anthropic import AnthropicModel
from pydantic_ai.providers.anthropic import AnthropicProvider


async def main(setup: dict) -> None:
    endpoint = setup["server"]
    transport = endpoint["url"] or StdioTransport(endpoint["command"], endpoint["args"])
    limits = {"init_timeout": 60} if setup["patient"] else {}
    provider = AnthropicProvider(base_url=setup["model_url"], api_key=setup["api_key"])
    model = AnthropicModel("scripted", provider=provider)
    agent = Agent(model, toolsets=[MCPToolset(transport, **limits)])
    print((await agent.run(setup["prompt"])).output)


asyncio.run(main(json.loads(sys.argv[1])))
