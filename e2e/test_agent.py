"""The official SDKs' clients find the causes of the demo's failures through `didcall mcp`."""

import json
import shutil
import subprocess

import pytest

from stage.clients import investigate
from stage.didcall import Didcall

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


@pytest.mark.parametrize("sdk", ["mcp1", "mcp2", "typescript"])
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
