"""Codex CLI, over streamed Responses."""

import json
from pathlib import Path

from ..model import Call
from ..programs import node, npm_bin
from ..servers import NAME
from .host import Host, Launch, Setup, write


class Codex(Host):
    """With a model that Codex does not know, it offers each server as a namespace of tools."""

    model_flags: tuple[str, ...] = ("--model", "scripted")

    def prepare(self, setup: Setup, home: Path) -> Launch:
        endpoint = setup.server
        if endpoint.url:
            server = {"url": endpoint.url}
        else:
            server = {"command": endpoint.command, "args": endpoint.args}
        if setup.patient:
            server |= {"required": True, "startup_timeout_sec": 60}
        if setup.approved:
            server["default_tools_approval_mode"] = "approve"
        settings = {
            "model_provider": "local",
            "model_providers.local.name": "local",
            "model_providers.local.base_url": f"{setup.model_url}/v1",
            "model_providers.local.env_key": "LOCAL_API_KEY",
            "check_for_update_on_startup": False,
            "analytics.enabled": False,
            "features.apps": False,
            "features.plugins": False,
            "features.daemon_auto_start": False,
            "features.daemon_updates": False,
        } | {f"mcp_servers.{NAME}.{key}": value for key, value in server.items()}
        # These values are written alike in JSON and TOML.
        lines = [f"{key} = {json.dumps(value)}\n" for key, value in settings.items()]
        write(home / ".codex/config.toml", "".join(lines))

        command = [node(), npm_bin("codex", "codex"), "exec", "--strict-config"]
        command += ["--skip-git-repo-check", *self.model_flags, *setup.flags, setup.prompt]
        return Launch(command, {"LOCAL_API_KEY": setup.api_key})

    def calls(self, tool: str, arguments: str) -> list[Call]:
        return [Call(tool, arguments, namespace=f"mcp__{NAME}")]


class CodexCodeMode(Codex):
    """With its default model, Codex offers one tool that runs JavaScript."""

    model_flags = ()

    def calls(self, tool: str, arguments: str) -> list[Call]:
        return [Call("exec", f"text(await tools.mcp__{NAME}__{tool}({arguments}))", custom=True)]
