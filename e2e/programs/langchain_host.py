"""One turn on LangChain, over Chat Completions. Its argument is a Setup as JSON."""

import asyncio
import json
import sys

from langchain.agents import create_agent
from langchain_mcp_adapters.client import MultiServerMCPClient
from langchain_openai import ChatOpenAI


async def main(setup: dict) -> None:
    connection = {key: value for key, value in setup["server"].items() if value}
    tools = await MultiServerMCPClient({"notes": connection}).get_tools()
    url = f"{setup['model_url']}/v1"
    model = ChatOpenAI(model="scripted", base_url=url, api_key=setup["api_key"])
    state = await create_agent(model, tools).ainvoke({"messages": setup["prompt"]})
    print(state["messages"][-1].content)


asyncio.run(main(json.loads(sys.argv[1])))
