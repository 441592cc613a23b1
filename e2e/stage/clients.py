"""Bare clients on the official SDKs, for tests that need no model."""

import json
import shutil
from dataclasses import asdict
from typing import Literal

from .programs import PATIENCE_SECONDS, PROGRAMS, Command, Sandbox, node, provide, python
from .servers import Endpoint

Sdk = Literal["mcp1", "mcp2", "typescript"]


def write_file(sdk: Sdk, server: Endpoint, sandbox: Sandbox, arguments: dict, *more: str) -> dict:
    """Connects, lists the tools and calls `write_file`. Returns what the client saw."""
    words = [json.dumps(asdict(server)), json.dumps(arguments), *more]
    if sdk == "typescript":
        return json.loads(run_node(sandbox, "sdk_client.mjs", *words))
    return json.loads(_run(sandbox, [python(sdk), PROGRAMS / "sdk_client.py", *words]))


def investigate(sdk: Sdk, didcall_mcp: Command, sandbox: Sandbox) -> dict:
    """Asks `didcall mcp` for each failure and its evidence. Returns what the client saw."""
    if sdk == "typescript":
        return json.loads(run_node(sandbox, "sdk_agent.mjs", *map(str, didcall_mcp)))
    return json.loads(_run(sandbox, [python(sdk), PROGRAMS / "sdk_agent.py", *didcall_mcp]))


def run_node(sandbox: Sandbox, program: str, *words: str) -> str:
    """Runs one of programs/ with the TypeScript SDK at hand, and returns its output."""
    # Node looks for a module's imports beside that module.
    modules = sandbox.home / "node_modules"
    if not modules.exists():
        modules.symlink_to(provide("filesystem") / "node_modules")
    return _run(sandbox, [node(), shutil.copy(PROGRAMS / program, sandbox.home), *words])


def _run(sandbox: Sandbox, command: Command) -> str:
    with sandbox.start("client", command) as process:
        assert process.wait(PATIENCE_SECONDS) == 0, (sandbox.logs / "client.err").read_text()
    return sandbox.stdout("client").read_text()
