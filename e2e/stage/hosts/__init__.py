"""Real hosts: how to set each one up for a turn, and how a model calls a tool there.

A host knows nothing of didcall. It is given a model URL and a server, tapped or not.
"""

from .codex import Codex, CodexCodeMode
from .frameworks import AiSdk, PythonFramework
from .gemini import GeminiCli
from .host import Host, Launch, Setup
from .opencode import Opencode
from .qwen import QwenCode

__all__ = ["HOSTS", "Host", "Launch", "Setup"]

HOSTS: dict[str, Host] = {
    "codex": Codex(),
    "codex-code-mode": CodexCodeMode(),
    "gemini": GeminiCli(),
    "qwen": QwenCode(),
    "opencode": Opencode(),
    "agents-sdk": PythonFramework("agents-sdk", "agents_sdk_host.py"),
    "pydantic-ai": PythonFramework("pydantic-ai", "pydantic_ai_host.py"),
    "langchain": PythonFramework("langchain", "langchain_host.py"),
    "ai-sdk": AiSdk(),
}
