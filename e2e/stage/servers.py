"""Real MCP servers. Hosts know each as `notes`, and each has `write_file(path, content)`."""

import contextlib
import socket
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .didcall import Didcall
from .programs import PROGRAMS, Command, Sandbox, node, npm_bin, python, wait_until

NAME = "notes"

Transport = Literal["stdio", "http", "sse"]


@dataclass(frozen=True)
class Endpoint:
    """How a host reaches a server: by a command on stdio, otherwise by a URL."""

    transport: Transport
    command: str = ""
    args: tuple[str, ...] = ()
    url: str = ""

    @staticmethod
    def stdio(command: Command) -> "Endpoint":
        return Endpoint("stdio", str(command[0]), tuple(map(str, command[1:])))


@dataclass(frozen=True)
class Filesystem:
    """The official filesystem server, on the TypeScript SDK."""

    transport: Transport = "stdio"

    @contextlib.contextmanager
    def tapped(self, didcall: Didcall, sandbox: Sandbox) -> Iterator[Endpoint]:
        command = [node(), npm_bin("filesystem", "mcp-server-filesystem"), sandbox.work]
        yield Endpoint.stdio(didcall.tap(NAME, command))


@dataclass(frozen=True)
class Notes:
    """programs/notes_server.py on the official Python SDK, with one of its faults or none."""

    transport: Transport = "stdio"
    fault: str = "none"
    sdk: Literal["mcp1", "mcp2"] = "mcp2"
    started_by_proxy: bool = False
    for_pages: bool = False

    @contextlib.contextmanager
    def tapped(self, didcall: Didcall, sandbox: Sandbox) -> Iterator[Endpoint]:
        command = [python(self.sdk), PROGRAMS / "notes_server.py", sandbox.work]
        command += ["--fault", self.fault, "--transport", self.transport]
        if self.transport == "stdio":
            yield Endpoint.stdio(didcall.tap(NAME, command))
            return

        port = free_port()
        command += ["--port", str(port), *(["--cors"] if self.for_pages else [])]
        url = f"http://127.0.0.1:{port}/{'sse' if self.transport == 'sse' else 'mcp'}"
        with contextlib.ExitStack() as running:
            if not self.started_by_proxy:
                running.enter_context(sandbox.start("server", command))
            proxy = didcall.proxy(sandbox, NAME, url, command if self.started_by_proxy else ())
            local_url = running.enter_context(proxy)
            wait_until(lambda: listens(port), "the server to listen")
            yield Endpoint(self.transport, url=local_url)


Server = Filesystem | Notes


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
