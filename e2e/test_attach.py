"""Real hosts start their servers from an attached config, and get it back as it was."""

import json
import shlex

import pytest

from stage.hosts import HOSTS, Setup
from stage.model import ScriptedModel
from stage.programs import PATIENCE_SECONDS, Sandbox, node, npm_bin
from stage.servers import NAME, Endpoint
from stage.turn import CLAIM, NOTE

CONFIGS = {
    "codex": ".codex/config.toml",
    "gemini": ".gemini/settings.json",
    "qwen": ".qwen/settings.json",
    "opencode": ".config/opencode/opencode.json",
}


@pytest.mark.parametrize("name", CONFIGS)
def test_a_host_runs_its_server_through_the_attached_tap(name, didcall, record, tmp_path):
    record.mkdir(parents=True, exist_ok=True)
    host, sandbox = HOSTS[name], Sandbox(tmp_path, logs=record)
    config = sandbox.home / CONFIGS[name]
    launcher = sandbox.home / "我的 服务器"
    server = [node(), npm_bin("filesystem", "mcp-server-filesystem")]
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, server))} "$@"\n')
    launcher.chmod(0o755)

    def run(log, command, env=None):
        with sandbox.start(log, command, env) as process:
            assert process.wait(PATIENCE_SECONDS) == 0, log

    with ScriptedModel([*host.calls("write_file", json.dumps(NOTE)), CLAIM]) as model:
        launch = host.prepare(
            Setup(model.url, Endpoint.stdio([launcher, sandbox.work])), sandbox.home
        )
        plain = config.read_bytes()
        run("attach", [didcall.binary, "attach", name, "--yes", "--store", didcall.store])
        attached = config.read_bytes()
        run("host", launch.command, launch.env)

    assert (sandbox.work / NOTE["path"]).read_text() == NOTE["content"]
    calls = [(call["server"], call["tool"], call["outcome"]) for call in didcall.why()["calls"]]
    assert calls == [(NAME, "write_file", "ok")]

    # Some hosts save their config anew when they start.
    saved_anew = config.read_bytes() != attached
    run("detach", [didcall.binary, "detach", "--yes"])
    if saved_anew:
        before, after = json.loads(plain), json.loads(config.read_bytes())
        assert all(after.get(key) == before.get(key) for key in ["mcp", "mcpServers"])
    else:
        assert config.read_bytes() == plain
