"""Qwen Code, over streamed Chat Completions. It reaches MCP tools through a dispatcher."""

import json
from pathlib import Path

from ..model import Call
from ..programs import node, npm_bin
from ..servers import NAME
from .gemini import settings
from .host import Host, Launch, Setup, write


class QwenCode(Host):
    def prepare(self, setup: Setup, home: Path) -> Launch:
        write(home / ".qwen/settings.json", json.dumps(settings(setup, "openai")))
        command = [node(at_least=22), npm_bin("qwen", "qwen"), *setup.flags, setup.prompt]
        env = {
            "OPENAI_BASE_URL": f"{setup.model_url}/v1",
            "OPENAI_API_KEY": setup.api_key,
            "OPENAI_MODEL": "scripted",
        }
        return Launch(command, env)

    def calls(self, tool: str, arguments: str) -> list[Call]:
        name = f"mcp__{NAME}__{tool}"
        return [
            Call("tool_search", json.dumps({"query": f"select:{name}"})),
            Call("tool_call", f'{{"name": "{name}", "arguments": {arguments}}}'),
        ]
