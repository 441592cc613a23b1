"""Servers on the official SDKs, on each transport, get the right verdict."""

import pytest

from stage.servers import Notes
from stage.turn import Turn
from stage.verdicts import OK, Verdict, check

SDKS = ["mcp1", "mcp2"]


@pytest.mark.parametrize(
    "server",
    [Notes(transport, sdk=sdk) for sdk in SDKS for transport in ["stdio", "http", "sse"]],
    ids=lambda server: f"langchain-healthy-{server.sdk}-{server.transport}",
)
def test_a_healthy_call_raises_nothing(server, play, didcall):
    facts = play("langchain", Turn(server))

    assert facts.note_saved
    check(didcall.why(), OK, facts)


@pytest.mark.parametrize("sdk", SDKS, ids="opencode-stale-instructions-{}".format)
def test_instructions_that_name_a_renamed_tool_are_the_servers_fault(sdk, play, didcall):
    turn = Turn(Notes(fault="stale-instructions", sdk=sdk), tool="save_note")
    facts = play("opencode", turn)

    assert "call the save_note tool" in facts.model_was_sent
    assert not facts.note_saved
    verdict = Verdict("failed", cause="stale-instructions resolved/server", quoting="save_note")
    check(didcall.why(), verdict, facts)


@pytest.mark.parametrize(
    "server",
    [
        Notes(transport, fault, sdk, started_by_proxy=True)
        for sdk, fault in [("mcp1", "loop-in-sync-tool"), ("mcp2", "loop-in-async-tool")]
        for transport in ["stdio", "http"]
    ],
    ids=lambda server: f"langchain-nested-loop-{server.sdk}-{server.transport}",
)
def test_a_nested_event_loop_is_found_in_the_reply_or_in_the_log(server, play, didcall):
    facts = play("langchain", Turn(server))

    cause = "cannot be called from a running event loop"
    assert (cause in facts.model_was_sent) == (server.sdk == "mcp1")
    assert not facts.note_saved
    verdict = Verdict("failed", "yes", "nested-event-loop answered/tool", quoting=cause)
    check(didcall.why(), verdict, facts)
