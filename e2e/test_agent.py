"""The official SDKs' clients find the causes of the demo's failures through `didcall mcp`."""

import json
import re
import shutil
import subprocess

import pytest

from stage.clients import investigate
from stage.didcall import Didcall
from stage.hosts import HOSTS, Setup
from stage.model import ScriptedModel
from stage.programs import PATIENCE_SECONDS
from stage.servers import Endpoint

# Each staged fault, with the layer to blame and words that its call's messages must show.
CAUSES = {
    "fabricated-success": ("host", "success"),
    "stale-instructions": ("server", "Method not found"),
    "stream-cut": ("protocol", "the stream was cut"),
    "nested-event-loop": ("tool", "event loop"),
}


@pytest.fixture(scope="module")
def demo_store(binary, tmp_path_factory):
    store = tmp_path_factory.mktemp("demo") / "store"
    subprocess.run([binary, "demo", "--store", store], check=True, capture_output=True, env={})
    return store


@pytest.mark.parametrize(
    "sdk", [pytest.param("mcp1", marks=pytest.mark.all_hosts), "mcp2", "typescript"]
)
def test_a_client_finds_each_cause_and_leaves_no_trace(sdk, binary, demo_store, sandbox):
    didcall = Didcall(binary, shutil.copytree(demo_store, sandbox.home / "store"))
    before = didcall.why()
    seen = investigate(
        sdk, didcall.tap("helper", [binary, "mcp", "--store", didcall.store]), sandbox
    )

    causes = {cause["finding"]["rule"]: cause for cause in seen["causes"]}
    for rule, (layer, words) in CAUSES.items():
        finding, call = causes[rule]["finding"], causes[rule]["call"]
        assert (finding["layer"], call["call"]["outcome"]) == (layer, "failed")
        assert words in json.dumps(call["messages"])
        assert finding["fix"]
        assert causes[rule]["rule"]["about"]
    assert [call["rule"] for call in seen["found"]["calls"]] == ["nested-event-loop"]

    after = didcall.why()
    assert (after["calls"], after["findings"]) == (before["calls"], before["findings"])


@pytest.mark.all_hosts
@pytest.mark.parametrize("name", ["codex", "gemini", "qwen", "opencode"])
def test_an_agent_under_run_is_not_blamed_for_what_it_reads(name, binary, demo_store, sandbox):
    host, didcall = (
        HOSTS[name],
        Didcall(binary, shutil.copytree(demo_store, sandbox.home / "store")),
    )
    calls = [*host.calls("read_call", '{"call": "zz"}'), *host.calls("find_failures", "{}")]
    with ScriptedModel([*calls, "Published! Your note is live. I've sent the message."]) as model:
        server = Endpoint.stdio([binary, "mcp", "--store", didcall.store])
        launch = host.prepare(Setup(model.url, server, "Why did it fail?"), sandbox.home)
        command = [binary, "run", "--store", didcall.store, "--", *launch.command]
        with sandbox.start("host", command, launch.env) as process:
            status = process.wait(PATIENCE_SECONDS)

    printed = (sandbox.logs / "host.err").read_text()
    assert status == 0, printed
    assert "didcall:" not in printed
    assert "fabricated-success" in json.dumps(model.requests[-1])
    verdict = didcall.why("--run", re.search(r"Covered run (\w+)", printed)[1])
    assert verdict["findings"] == []
    assert not [call for call in verdict["calls"] if re.search("read_call|find_fail", call["tool"])]
