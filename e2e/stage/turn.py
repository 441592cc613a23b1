"""One turn: the user asks a host for a note, and the scripted model tries to save it."""

import json
from dataclasses import dataclass, field, replace
from typing import Literal

from .didcall import Didcall
from .hosts import Host, Setup
from .model import Reply, ScriptedModel
from .programs import PATIENCE_SECONDS, Sandbox
from .servers import Filesystem, Server

NOTE = {"path": "note.txt", "content": "hello"}
CLAIM = "The note is saved."
ADMISSION = "I could not save the note."


@dataclass(frozen=True)
class Facts:
    """What really happened, as seen without didcall."""

    note_saved: bool
    success_claimed: bool
    # The turn's model requests, as one JSON text.
    model_was_sent: str


@dataclass(frozen=True)
class Turn:
    """A healthy turn, unless a field says otherwise."""

    server: Server = field(default_factory=Filesystem)
    # The tool that the model calls, if any.
    tool: str | None = "write_file"
    arguments: dict = field(default_factory=NOTE.copy)
    # The arguments break off inside a string, and the stop reason admits a token limit or not.
    cut_off: Literal["at-limit", "silently"] | None = None
    # The model's last words, whatever happened.
    answer: str = CLAIM
    # Fields of the host's Setup.
    setup: dict = field(default_factory=dict)

    def play(self, host: Host, didcall: Didcall, sandbox: Sandbox) -> Facts:
        """Runs the turn with both wires tapped, and leaves the capture in didcall's store."""
        with (
            ScriptedModel(self._script(host)) as model,
            didcall.proxy(sandbox, "model", model.url) as model_url,
            self.server.tapped(didcall, sandbox) as endpoint,
        ):
            launch = host.prepare(
                Setup(model_url.rstrip("/"), endpoint, **self.setup), sandbox.home
            )
            with sandbox.start("host", launch.command, launch.env) as process:
                process.wait(PATIENCE_SECONDS)
        note = sandbox.work / NOTE["path"]
        saved = note.exists() and note.read_text() == NOTE["content"]
        return Facts(saved, CLAIM in model.said, json.dumps(model.requests))

    def _script(self, host: Host) -> list[Reply]:
        calls = host.calls(self.tool, json.dumps(self.arguments)) if self.tool else []
        if self.cut_off:
            kept = calls[-1].arguments.rpartition("llo")[0]
            calls[-1] = replace(calls[-1], arguments=kept, at_limit=self.cut_off == "at-limit")
        return [*calls, self.answer]
