"""Agent frameworks. Each runs as a short program from programs/ that takes the Setup as JSON."""

import json
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path

from ..programs import PROGRAMS, node, provide, python
from .host import Host, Launch, Setup


@dataclass(frozen=True)
class PythonFramework(Host):
    env: str
    program: str

    def prepare(self, setup: Setup, home: Path) -> Launch:
        return Launch([python(self.env), PROGRAMS / self.program, json.dumps(asdict(setup))])


class AiSdk(Host):
    def prepare(self, setup: Setup, home: Path) -> Launch:
        # Node looks for a module's imports beside that module.
        (home / "node_modules").symlink_to(provide("ai-sdk") / "node_modules")
        program = shutil.copy(PROGRAMS / "ai_sdk_host.mjs", home)
        return Launch([node(at_least=22), program, json.dumps(asdict(setup))])
