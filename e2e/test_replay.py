"""`didcall replay` blames the right side, with servers on the official SDKs."""

import json
import subprocess
from dataclasses import asdict

import pytest

from stage.clients import run_node, write_file
from stage.didcall import Didcall
from stage.model import Call, ScriptedModel
from stage.programs import PATIENCE_SECONDS
from stage.servers import Filesystem, Notes
from stage.turn import NOTE

slow = pytest.mark.all_hosts


@pytest.fixture
def didcall(binary, tmp_path):
    return Didcall(binary, tmp_path / "store")


def replay(didcall, sandbox, *options):
    call = didcall.why()["calls"][0]["id"]
    command = [didcall.binary, "replay", call, "--store", didcall.store, *options]
    with sandbox.start("replay", command) as process:
        assert process.wait(PATIENCE_SECONDS) < 2, (sandbox.logs / "replay.err").read_text()
    return sandbox.stdout("replay").read_text()


def conclude(didcall, sandbox, *edits):
    return json.loads(replay(didcall, sandbox, "--yes", "--json", *edits))


@pytest.mark.parametrize(
    ("server", "rule"),
    [
        (Notes("http", "loop-in-sync-tool", "mcp1"), "nested-event-loop"),
        pytest.param(Notes("sse", "loop-in-sync-tool", "mcp1"), "nested-event-loop", marks=slow),
        pytest.param(Notes("stdio", "dies-in-call"), "crash-mid-call", marks=slow),
    ],
)
def test_a_fault_in_the_server_is_the_servers(server, rule, didcall, sandbox):
    with server.tapped(didcall, sandbox) as endpoint:
        write_file("typescript", endpoint, sandbox, NOTE)
        report = conclude(didcall, sandbox)

    assert (report["side"], report["now"]["cause"]["rule"]) == ("server", rule)


@pytest.mark.parametrize("fault", ["never-sends", "sends-a-string"])
def test_a_fault_in_the_host_is_the_hosts(fault, didcall, sandbox):
    with (
        ScriptedModel([Call("write_file", json.dumps(NOTE)), "It failed."]) as model,
        didcall.proxy(sandbox, "model", model.url) as model_url,
        Filesystem().tapped(didcall, sandbox) as server,
    ):
        run_node(
            sandbox, "faulty_host.mjs", json.dumps(asdict(server)), model_url.rstrip("/"), fault
        )
    note = sandbox.work / NOTE["path"]
    assert not note.exists()

    report = conclude(didcall, sandbox)
    assert (report["side"], report["worked"]) == ("host", True)
    assert report["differences"]
    assert note.read_text() == NOTE["content"]


@slow
def test_a_host_that_gave_up_too_soon_is_told_how_long_the_reply_takes(didcall, sandbox):
    with Notes(fault="slow-call").tapped(didcall, sandbox) as server:
        assert "error" in write_file("typescript", server, sandbox, NOTE, "1000")

    report = conclude(didcall, sandbox)
    assert report["side"] == "host"
    assert "Here the reply took" in report["differences"][-1]


def test_wrong_arguments_are_neither_sides_fault_and_can_be_mended(didcall, sandbox):
    with Filesystem().tapped(didcall, sandbox) as server:
        write_file("typescript", server, sandbox, {"path": NOTE["path"]})

    unedited, edited = conclude(didcall, sandbox), conclude(didcall, sandbox, "content=42")
    assert (unedited["side"], unedited["worked"]) == ("arguments", False)
    assert (edited["side"], edited["worked"]) == ("arguments", True)
    assert (sandbox.work / NOTE["path"]).read_text() == "42"


@slow
@pytest.mark.parametrize(
    ("sdk", "transport"), [("mcp2", "http"), ("mcp1", "http"), ("mcp1", "sse")]
)
def test_the_printed_curl_lines_make_the_call(sdk, transport, didcall, sandbox):
    with Notes(transport, sdk=sdk).tapped(didcall, sandbox) as server:
        write_file(sdk, server, sandbox, NOTE)
        script = replay(didcall, sandbox, "--print", "content=it's $HOME")
        done = subprocess.run(["sh", "-c", script], capture_output=True, text=True, env={})

    assert "Wrote 10 characters" in done.stdout, (script, done)
    assert (sandbox.work / NOTE["path"]).read_text() == "it's $HOME"
