"""The official SDKs' clients take a mock for the server that was recorded."""

import contextlib
import shutil

import pytest

from stage.clients import write_file
from stage.didcall import Didcall, alarms
from stage.programs import Sandbox
from stage.servers import Endpoint, Notes
from stage.turn import NOTE

REVISIONS = {"mcp1": "2025-11-25", "mcp2": "2026-07-28"}
QUICK = [("mcp2", "http"), ("mcp1", "sse"), ("typescript", "stdio"), ("typescript", "http")]


@pytest.fixture(scope="module")
def recorded(binary, tmp_path_factory):
    """A store with one real call in the stateless revision, and what its client saw."""
    folder = tmp_path_factory.mktemp("recorded")
    didcall, sandbox = Didcall(binary, folder / "store"), Sandbox(folder, logs=folder)
    with Notes().tapped(didcall, sandbox) as server:
        return didcall.store, write_file("mcp2", server, sandbox, NOTE)


@pytest.fixture
def mock(binary, recorded, tmp_path):
    @contextlib.contextmanager
    def mock(transport, *options):
        didcall = Didcall(binary, shutil.copytree(recorded[0], tmp_path / "store"))
        sandbox = Sandbox(tmp_path, logs=tmp_path)
        command = [binary, "mock", "--store", didcall.store, "--transport", transport, *options]
        if transport == "stdio":
            yield didcall, sandbox, Endpoint.stdio(command)
        else:
            with sandbox.listening("mock", [*command, "--port", "0"]) as url:
                yield didcall, sandbox, Endpoint(transport, url=url)

    return mock


@pytest.mark.parametrize(
    ("sdk", "transport"),
    [
        pytest.param(sdk, way, marks=() if (sdk, way) in QUICK else pytest.mark.all_hosts)
        for sdk in ["mcp1", "mcp2", "typescript"]
        for way in ["stdio", "http", "sse"]
    ],
)
def test_a_client_sees_what_the_real_server_showed(sdk, transport, mock, recorded):
    with mock(transport) as (didcall, sandbox, server):
        seen = write_file(sdk, server, sandbox, NOTE)

    assert seen.pop("revision", None) == REVISIONS.get(sdk)
    assert seen == {key: recorded[1][key] for key in ["instructions", "tools", "text"]}
    assert not (sandbox.work / NOTE["path"]).exists()
    report = didcall.why()
    assert [call["outcome"] for call in report["calls"]] == ["ok", "ok"]
    assert not alarms(report)


@pytest.mark.parametrize(
    ("fault", "transport", "rule"),
    [
        ("lost-session", "http", "stale-session"),
        ("crash", "stdio", "crash-mid-call"),
        *(
            pytest.param(*case, marks=pytest.mark.all_hosts)
            for case in [
                ("lost-session", "sse", "stale-session"),
                ("crash", "http", "stream-cut"),
                ("crash", "sse", "stream-cut"),
                ("cut", "stdio", "crash-mid-call"),
                ("cut", "http", "stream-cut"),
                ("cut", "sse", "stream-cut"),
                ("hang", "stdio", "host-timeout"),
                ("hang", "http", "host-timeout"),
                ("hang", "sse", "host-timeout"),
            ]
        ),
    ],
)
def test_a_staged_fault_fails_the_client_and_is_recorded(fault, transport, rule, mock):
    with mock(transport, "--fault", fault) as (didcall, sandbox, server):
        assert "error" in write_file("typescript", server, sandbox, NOTE, "6000")

    assert [finding["rule"] for finding in alarms(didcall.why())][:1] == [rule]
