"""Bare clients on the official SDKs, for tests that need no model."""

import json
import shutil
from dataclasses import asdict
from typing import Literal

from .programs import PATIENCE_SECONDS, PROGRAMS, Sandbox, node, provide, python
from .servers import Endpoint

Sdk = Literal["mcp1", "mcp2", "typescript"]


def write_file(sdk: Sdk, server: Endpoint, sandbox: Sandbox, arguments: dict, *more: str) -> dict:
    """Connects, lists the tools and calls `write_file`. Returns what the client saw."""
    if sdk == "typescript":
        # Node looks for a module's imports beside that module.
        modules = sandbox.home / "node_modules"
        if not modules.exists():
            modules.symlink_to(provide("filesystem") / "node_modules")
        command = [node(), shutil.copy(PROGRAMS / "sdk_client.mjs", sandbox.home)]
    else:
        command = [python(sdk), PROGRAMS / "sdk_client.py"]
    command += [json.dumps(asdict(server)), json.dumps(arguments), *more]
    with sandbox.start("client", command) as process:
        assert process.wait(PATIENCE_SECONDS) == 0, (sandbox.logs / "client.err").read_text()
    return json.loads(sandbox.stdout("client").read_text())
