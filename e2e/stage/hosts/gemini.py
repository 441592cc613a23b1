"""Gemini CLI, over streamed generateContent."""

import json
from pathlib import Path

from ..model import Call
from ..programs import node, npm_bin
from ..servers import NAME
from .host import Host, Launch, Setup, write


class GeminiCli(Host):
    def prepare(self, setup: Setup, home: Path) -> Launch:
        write(home / ".gemini/settings.json", json.dumps(settings(setup, "gemini-api-key")))
        command = [node(), npm_bin("gemini", "gemini"), "--model", "gemini-2.5-flash"]
        command += [*(setup.flags or ["--approval-mode", "auto_edit"]), "--prompt", setup.prompt]
        env = {
            "GOOGLE_GEMINI_BASE_URL": setup.model_url,
            "GEMINI_API_KEY": setup.api_key,
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
        }
        return Launch(command, env)

    def calls(self, tool: str, arguments: str) -> list[Call]:
        return [Call(f"mcp_{NAME}_{tool}", arguments)]


def settings(setup: Setup, auth_type: str) -> dict:
    """The settings.json of Gemini CLI, and of Qwen Code, which began as a fork of it."""
    endpoint = setup.server
    server = {
        "stdio": {"command": endpoint.command, "args": endpoint.args},
        "http": {"httpUrl": endpoint.url},
        "sse": {"url": endpoint.url},
    }[endpoint.transport]
    return {
        "security": {"auth": {"selectedType": auth_type}},
        "mcpServers": {NAME: server | {"trust": setup.approved}},
        "general": {"enableAutoUpdate": False},
        "privacy": {"usageStatisticsEnabled": False},
        "telemetry": {"enabled": False},
    }
