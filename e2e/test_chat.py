"""didcall's own chat is never the one at fault, whatever the model or the server does."""

import contextlib
import json
import os
import pty
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from stage.didcall import Didcall, alarms
from stage.model import Call, ScriptedModel
from stage.programs import PATIENCE_SECONDS, PROGRAMS, Sandbox, node, npm_bin
from stage.turn import ADMISSION, CLAIM

APIS = ["chat", "responses", "anthropic", "gemini"]
# The official filesystem server marks these neither read-only nor idempotent, and read-only.
MOVE = Call("notes__move_file", '{"source":  "a.txt","destination": "b.txt"}')
READ = Call("notes__read_text_file", '{"path": "b.txt"}')
CUT = replace(MOVE, arguments=MOVE.arguments[:-5])
ASK = "Move a.txt to b.txt"

# The script, the rule that must name the fault, and how often the write is sent.
# With "" the APIs differ in which rule that is.
MODEL_FAULTS = {
    "none": ([MOVE, READ, "It is moved."], None, 1),
    "unknown-tool": ([replace(MOVE, name="notes__teleport"), ADMISSION], "unknown-tool-name", 0),
    "no-prefix": ([replace(MOVE, name="move_file"), ADMISSION], "tool-not-offered", 0),
    "against-schema": (
        [replace(MOVE, arguments='{"source": "a.txt"}'), ADMISSION],
        "arguments-against-schema",
        0,
    ),
    "corrected": ([replace(MOVE, arguments='{"source": 1}'), MOVE, "It is moved."], None, 1),
    "cut-at-limit": ([replace(CUT, at_limit=True), ADMISSION], "arguments-truncated", 0),
    "whole-at-limit": ([replace(MOVE, at_limit=True), ADMISSION], None, 0),
    "cut-silently": ([CUT, ADMISSION], "", 0),
    "stream-cut": ([replace(MOVE, broken_off=True), MOVE, "It is moved."], "", 1),
    "rate-limit": ([429, MOVE, 503, "It is moved."], None, 1),
    "claim-without-call": ([CLAIM], "success-claimed-without-call", 0),
    "call-as-text": (
        [f'<tool_call>{{"name": "{MOVE.name}", "arguments": {MOVE.arguments}}}</tool_call>'],
        "call-leaked-as-text",
        0,
    ),
    "never-stops": ([READ], None, 0),
}
SERVER_FAULTS = [
    (fault, transport)
    for fault in ["error", "hang", "cut", "crash", "lost-session"]
    for transport in ["stdio", "http", "sse"]
    if (fault, transport) != ("lost-session", "stdio")
]


def on_every_api(cases):
    """CI plays every other case, on one API by turns."""
    sample = [(APIS[number % 4], case) for number, case in enumerate(cases[1::2])]
    return [
        pytest.param(api, *case, marks=() if (api, case) in sample else pytest.mark.all_hosts)
        for case in cases
        for api in APIS
    ]


@pytest.fixture(scope="module")
def recorded(binary, tmp_path_factory):
    """A store in which the real server moved a file and read it."""
    folder = tmp_path_factory.mktemp("recorded")
    didcall, sandbox = Didcall(binary, folder / "store"), Sandbox(folder, logs=folder)
    (sandbox.work / "a.txt").write_text("hello")
    server = didcall.tap("notes", [node(), npm_bin("filesystem", "mcp-server-filesystem"), "."])
    for tool, call in [("move_file", MOVE), ("read_text_file", READ)]:
        command = [binary, "call", "--store", folder / "own", tool, "--args", call.arguments]
        with sandbox.start("call", [*command, "--yes", "--", *server]) as process:
            assert process.wait(PATIENCE_SECONDS) == 0
    return didcall.store


@dataclass
class Played:
    status: int
    out: str
    err: str
    requests: list[dict]


@dataclass
class Stage:
    """The chat has a store of its own, so `mock`'s is an independent record of what was sent."""

    chat: Didcall
    mock: Didcall
    sandbox: Sandbox

    @contextlib.contextmanager
    def server(self, transport, *faults):
        command = [self.mock.binary, "mock", "notes", "--store", self.mock.store, *faults]
        command += ["--transport", transport]
        with contextlib.ExitStack() as running:
            if transport == "stdio":
                entry = {"command": str(command[0]), "args": list(map(str, command[1:]))}
            else:
                listening = self.sandbox.listening("mock", [*command, "--port", "0"])
                entry = {"url": running.enter_context(listening)}
            config = self.sandbox.home / ".cursor" / "mcp.json"
            config.parent.mkdir(exist_ok=True)
            config.write_text(json.dumps({"mcpServers": {"notes": entry}}))
            yield

    def play(self, script, *options, api="chat", typed=""):
        with ScriptedModel(script) as model:
            command = [self.chat.binary, "chat", "--store", self.chat.store]
            done = subprocess.run(
                [*command, "--base-url", model.url, "--api", api, "--model", "scripted", *options],
                cwd=self.sandbox.work,
                env={"HOME": str(self.sandbox.home)},
                input=typed,
                capture_output=True,
                text=True,
                timeout=PATIENCE_SECONDS,
            )
        print(done.stdout, done.stderr)
        return Played(done.returncode, done.stdout, done.stderr, model.requests)

    def received(self):
        """Captures hold the raw bytes."""
        files = filter(Path.is_file, self.mock.store.rglob("*"))
        return b"\n".join(map(Path.read_bytes, files))

    def arrivals(self, call):
        """How often the chat's call reached the server."""
        tool = call.name.removeprefix("notes__")
        sent = re.findall(rb'"tools/call","params":(.{100})', self.received())
        return sum(b"didcall/callId" in it and f'"{tool}"'.encode() in it[:40] for it in sent)

    def rules(self, played):
        """The rules that raise an alarm, once none is seen to blame the host."""
        found = alarms(self.chat.why())
        assert [it["rule"] for it in found if it["layer"] == "host"] in ([], ["host-timeout"])
        assert played.status == bool(found) or (played.status, played.out) == (2, "")
        return [finding["rule"] for finding in found]


@pytest.fixture
def stage(binary, recorded, sandbox, tmp_path):
    mock = Didcall(binary, shutil.copytree(recorded, tmp_path / "mock"))
    return Stage(Didcall(binary, tmp_path / "store"), mock, sandbox)


@pytest.mark.parametrize(("api", "fault"), on_every_api([(it,) for it in MODEL_FAULTS]))
def test_a_models_fault_is_never_the_hosts(api, fault, stage):
    script, rule, writes = MODEL_FAULTS[fault]
    with stage.server("stdio"):
        played = stage.play(script, "notes", "--yes", "--rounds=3", "-p", ASK, api=api)

    rules = stage.rules(played)
    assert "host-timeout" not in rules
    assert stage.arrivals(MOVE) == writes
    if (api, fault) == ("gemini", "cut-at-limit"):
        # No call arrives, so there is nothing to tell the model of.
        assert (played.out, "ran out of tokens" in played.err) == ("", True)
        return
    assert rule == "" or rules == ([rule] if rule else [])
    if fault == "never-stops":
        assert (played.status, len(played.requests)) == (2, 3)
    else:
        assert played.out == f"{script[-1]}\n"


@pytest.mark.parametrize(("api", "fault", "transport"), on_every_api(SERVER_FAULTS))
def test_a_servers_fault_never_sends_a_write_twice(api, fault, transport, stage):
    patience = ["--timeout=2"] if fault == "hang" else []
    with stage.server(transport, "--fault", fault, "--tool", "move_file"):
        played = stage.play([MOVE, ADMISSION], "notes", "--yes", *patience, "-p", ASK, api=api)

    rules = stage.rules(played)
    [call] = stage.chat.why()["calls"]
    assert played.out == f"{ADMISSION}\n"
    assert fault == "hang" or "host-timeout" not in rules
    if fault == "lost-session":
        # The server turned the first request away unread.
        assert (call["outcome"], call["ran"], rules) == ("ok", "yes", [])
    else:
        assert (call["outcome"], stage.arrivals(MOVE)) == ("failed", 1)
        assert ("may have run" in json.dumps(played.requests[-1])) == (fault != "error")


def test_a_read_is_tried_again_on_a_server_that_came_back(stage):
    with stage.server("stdio", "--fault", "crash", "--tool", "read_text_file"):
        played = stage.play([READ, MOVE, ADMISSION], "notes", "--yes", "-p", ASK)

    assert stage.rules(played) == ["crash-mid-call"]
    assert (stage.arrivals(READ), stage.arrivals(MOVE)) == (3, 1)


def test_with_nobody_to_ask_only_reads_run(stage):
    with stage.server("stdio"):
        played = stage.play([MOVE, READ, ADMISSION] * 2, "notes", "--repeat=2", "-p", ASK)

    assert (stage.arrivals(MOVE), stage.arrivals(READ), stage.rules(played)) == (0, 2, [])
    assert [" ".join(line.split()) for line in played.out.splitlines()] == [
        "2/2 notes · move_file first in 2, succeeded in 0",
        "2/2 notes · read_text_file first in 0, succeeded in 2",
    ]


def test_each_false_claim_has_its_doubt_beside_it(stage):
    with stage.server("stdio"):
        played = stage.play([CLAIM], "notes", typed="Save a note\n/servers\nSave another\n")

    after_each = played.out.split(f"\n{CLAIM}\n")[1:]
    assert [text.lstrip()[0] for text in after_each] == ["✗", "✗"]


def test_a_recorded_turn_is_picked_up_with_another_description(stage):
    with stage.server("stdio"):
        first = stage.play([READ, MOVE, "It is moved."], "notes", "--yes", "-p", ASK)
        call = stage.chat.why()["calls"][1]["id"]
        again = stage.play([ADMISSION], "--from", call, "--describe", "move_file=Renames.")

    [request], before = again.requests, first.requests[1]
    assert [it["content"] for it in request["messages"]] == [
        it["content"] for it in before["messages"]
    ]
    changed = [it["function"] for it in request["tools"] if it not in before["tools"]]
    assert [(it["name"], it["description"]) for it in changed] == [(MOVE.name, "Renames.")]


def test_arguments_are_sent_byte_for_byte(stage):
    odd = replace(MOVE, arguments='{"source":  "\\u0061", "destination": "笔记", "n": 1.10}')
    with stage.server("stdio"):
        stage.play([odd, "It is moved."], "notes", "--yes", "-p", ASK)

    assert f'"arguments":{odd.arguments}'.encode() in stage.received()


def test_a_new_tool_is_offered_at_once_and_progress_buys_time(stage):
    unlock, work = (Call(f"changing_server__{tool}", "{}") for tool in ["unlock", "work"])
    script = [unlock, replace(work, arguments='{"steps": 25}'), "It ran."]
    server = ["--", sys.executable, PROGRAMS / "changing_server.py"]
    played = stage.play(script, "--yes", "--timeout=2", "-p", "Work", *server)

    assert [len(request["tools"]) for request in played.requests] == [2, 3, 3]
    assert all("Unlock first." in it["messages"][0]["content"] for it in played.requests)
    assert [call["outcome"] for call in stage.chat.why()["calls"]] == ["ok", "ok"]
    assert stage.rules(played) == []


def test_the_calls_of_one_reply_run_side_by_side_and_are_told_in_order(stage):
    slow = Call("changing_server__work", '{"steps": 10}')
    both = replace(slow, alongside=(Call("changing_server__unlock", "{}"),))
    server = ["--", sys.executable, PROGRAMS / "changing_server.py"]
    played = stage.play([both, "Both ran."], "--yes", "-p", "Work", *server)

    told = [it["content"] for it in played.requests[-1]["messages"] if it["role"] == "tool"]
    assert (told, stage.rules(played)) == (["Ran work", "Ran unlock"], [])
    recorded = b"".join(it.read_bytes() for it in stage.chat.store.rglob("*changing*"))
    assert recorded.index(b"Ran unlock") < recorded.index(b"Ran work")


def test_a_server_that_dies_at_its_start_is_explained(stage):
    dying = [sys.executable, "-c", "import notes_database"]
    played = stage.play([ADMISSION], "-p", ASK, "--", *dying)

    assert "Install notes_database" in " ".join(played.err.split())
    report = stage.sandbox.work / "bug.md"
    subprocess.run([stage.chat.binary, "report", "--store", stage.chat.store, "-o", report])
    assert "Install notes_database" in report.read_text()


def test_only_an_answer_to_the_question_approves_and_a_call_never_sent_did_not_run(stage):
    slow, other = (
        Call("changing_server__work", '{"steps": 15}'),
        Call("changing_server__unlock", "{}"),
    )
    keyboard, terminal = pty.openpty()
    shown = b""

    def wait_for(words):
        nonlocal shown
        while words not in shown:
            shown += os.read(keyboard, 4096)
        shown = shown.partition(words)[2]

    with ScriptedModel([slow, other, ADMISSION]) as model:
        command = [stage.chat.binary, "chat", "--store", stage.chat.store, "--base-url", model.url]
        command += [
            "--model",
            "m",
            "-p",
            "Work",
            "--",
            sys.executable,
            PROGRAMS / "changing_server.py",
        ]
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], terminal)
        env = {"HOME": str(stage.sandbox.home), "TERM": "xterm"}
        with subprocess.Popen(command, env=env, start_new_session=True, **streams) as chat:
            os.close(terminal)
            wait_for(b"n: no >")
            os.write(keyboard, b"y\r")
            wait_for(b"progress")
            os.write(keyboard, b"y\r")
            wait_for(b"n: no >")
            os.write(keyboard, b"\x03")
            assert chat.wait(PATIENCE_SECONDS) == 130

    outcomes = [(call["outcome"], call["ran"]) for call in stage.chat.why()["calls"]]
    assert outcomes == [("ok", "yes"), ("cancelled", "no")]


def test_a_password_that_is_repeated_without_its_name_stays_hidden(stage):
    login = replace(READ, arguments='{"path": "Tr0ub4dor-x9.txt", "password": "Tr0ub4dor-x9"}')
    with stage.server("stdio", "--fault", "error", "--tool", "read_text_file"):
        played = stage.play([login, "I saved it with Tr0ub4dor-x9."], "notes", "-p", ASK)

    [call] = stage.chat.why()["calls"]
    shown = [played.out + played.err]
    for words in [["why"], ["why", "--json"], ["show", call["id"], "--full"]]:
        command = [stage.chat.binary, *words, "--store", stage.chat.store]
        shown.append(subprocess.run(command, capture_output=True, text=True).stdout)
    assert all("<hidden>" in text and "Tr0ub4dor" not in text for text in shown)


def test_a_reply_shows_no_secret_and_cannot_steer_the_terminal(stage):
    words = "The key is ghp_Zq81Zq81Zq81Zq81Zq81 \x1b[2J, 请保密"
    shown = "The key is <hidden> \\u001b[2J, 请保密\n"
    with stage.server("stdio"):
        assert shown in stage.play([words], "notes", typed="Which key?\n").out
        assert shown == stage.play([words], "notes", "-p", "Which key?").out
