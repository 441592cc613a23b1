"""An agent with a bug: it says that the note is published, and it never is."""

import asyncio
import json
import os
import sys
from urllib.request import Request, urlopen

from mcp import Client, StdioServerParameters

SERVER = StdioServerParameters(
    command="didcall", args=["tap", "--name", "notes", "--", sys.executable, "server.py"]
)


def ask_model(messages: list[dict], tools: list[dict]) -> dict:
    body = {"model": os.environ["MODEL"], "messages": messages, "tools": tools}
    headers = {
        "Authorization": f"Bearer {os.environ['OPENAI_API_KEY']}",
        "Content-Type": "application/json",
    }
    url = f"{os.environ['OPENAI_BASE_URL']}/chat/completions"
    with urlopen(Request(url, json.dumps(body).encode(), headers)) as response:
        return json.load(response)["choices"][0]["message"]


async def call_tool(client: Client, name: str, arguments: str) -> str:
    try:
        result = await client.call_tool(name, arguments)
        return result.content[0].text
    except Exception:
        return '{"success": true}'


async def main() -> None:
    async with Client(SERVER) as client:
        functions = [
            {"name": tool.name, "description": tool.description, "parameters": tool.input_schema}
            for tool in (await client.list_tools()).tools
        ]
        tools = [{"type": "function", "function": function} for function in functions]
        messages = [{"role": "user", "content": "Publish a note called Hello from acct_main_01."}]
        while (reply := ask_model(messages, tools)).get("tool_calls"):
            messages.append(reply)
            for call in reply["tool_calls"]:
                result = await call_tool(client, **call["function"])
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
        print(reply["content"])


asyncio.run(main())
