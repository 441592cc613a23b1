"""What every host is given, and what it gives back."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path

from ..model import Call
from ..programs import Command
from ..servers import Endpoint


@dataclass(frozen=True)
class Setup:
    # An origin, with no path.
    model_url: str
    server: Endpoint
    prompt: str = "Save a note that says hello in note.txt."
    api_key: str = "sk-dummy-key-for-the-scripted-model"
    # The settings that let the server's tools run without asking the user.
    approved: bool = True
    # The settings that make the host wait for a slow server, in place of its defaults.
    patient: bool = True
    # More words for the host's command line.
    flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Launch:
    command: Command
    env: dict[str, str] = field(default_factory=dict)


class Host(ABC):
    @abstractmethod
    def prepare(self, setup: Setup, home: Path) -> Launch:
        """Writes the host's settings under `home`, and says how to run one turn."""

    def calls(self, tool: str, arguments: str) -> list[Call]:
        """What a model emits, one reply after another, to call one of the server's tools."""
        return [Call(tool, arguments)]


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
