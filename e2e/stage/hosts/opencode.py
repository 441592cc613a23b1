"""opencode, over streamed Chat Completions."""

import json
from pathlib import Path

from ..model import Call
from ..programs import provide
from ..servers import NAME
from .host import Host, Launch, Setup, write

# What would reach the network, or read other programs' settings.
DISABLED = [
    "AUTOUPDATE",
    "MODELS_FETCH",
    "DEFAULT_PLUGINS",
    "LSP_DOWNLOAD",
    "CLAUDE_CODE",
    "EXTERNAL_SKILLS",
]


class Opencode(Host):
    def prepare(self, setup: Setup, home: Path) -> Launch:
        endpoint = setup.server
        if endpoint.url:
            server = {"type": "remote", "url": endpoint.url}
        else:
            server = {"type": "local", "command": [endpoint.command, *endpoint.args]}
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{setup.model_url}/v1", "apiKey": setup.api_key},
            "models": {"scripted": {}},
        }
        settings = {
            "model": "local/scripted",
            "provider": {"local": provider},
            "mcp": {NAME: server},
            "autoupdate": False,
            "share": "disabled",
        }
        write(home / ".config/opencode/opencode.json", json.dumps(settings))

        # Its install script, which is not run, would only link this platform's binary.
        binary = min(provide("opencode").glob("node_modules/opencode-*/bin/opencode"), key=_length)
        env = {f"OPENCODE_DISABLE_{feature}": "1" for feature in DISABLED}
        env |= {"OPENCODE_PURE": "1", "npm_config_offline": "true"}
        return Launch([binary, "run", *setup.flags, setup.prompt], env)

    def calls(self, tool: str, arguments: str) -> list[Call]:
        return [Call(f"{NAME}_{tool}", arguments)]


def _length(path: Path) -> int:
    """The plain build has the shortest name; the others add `-baseline` or `-musl`."""
    return len(str(path))
