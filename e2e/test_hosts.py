"""Every real host gets an all-clear for a healthy call, and the right cause for each failure."""

from dataclasses import dataclass, replace

import pytest

from stage.hosts import HOSTS
from stage.servers import Notes
from stage.turn import ADMISSION, NOTE, Turn
from stage.verdicts import OK, Verdict, check

ALL = set(HOSTS)
CODEX = {"codex", "codex-code-mode"}
CLIS = CODEX | {"gemini", "qwen", "opencode"}
# On the others' APIs arguments are an object, which cannot break off.
ARGUMENTS_AS_TEXT = ALL - {"gemini", "pydantic-ai"}

IMPATIENT = {"patient": False}
UNAPPROVED = {"approved": False}


@dataclass
class Scenario:
    name: str
    turn: Turn
    hosts: set[str]
    verdict: Verdict
    # The hosts that play it without --all-hosts.
    quick: set[str] = frozenset()
    # The hosts that leave their API's error flag unset, which is a second fault.
    flag_lost_by: set[str] = frozenset()

    # The note is written although the call fails.
    saved_anyway: bool = False

    def verdict_on(self, host):
        return replace(self.verdict, then=("is-error-lost",) if host in self.flag_lost_by else ())


DEAD_SERVER = Turn(Notes(fault="exits-at-start"))
DIED_AT_START = Verdict("failed", "no", "server-dies-at-startup connected/server", "NOTES_DATABASE")
NOT_OFFERED = Verdict(None, cause="tools-not-passed offered/host")

SCENARIOS = [
    Scenario("healthy-filesystem", Turn(), ALL, OK, quick=ALL),
    Scenario("healthy-stdio", Turn(Notes("stdio")), ALL, OK),
    Scenario("healthy-http", Turn(Notes("http")), ALL, OK, quick={"ai-sdk"}),
    Scenario("healthy-sse", Turn(Notes("sse")), ALL - CODEX, OK),
    Scenario("slow-start-awaited", Turn(Notes(fault="slow-start")), CLIS, OK),
    Scenario("slow-call-awaited", Turn(Notes(fault="slow-call")), {"agents-sdk", "opencode"}, OK),
    Scenario(
        "tool-error",
        Turn(arguments=NOTE | {"path": "../note.txt"}),
        ALL,
        Verdict("failed", "yes", "tool-error answered/tool", "outside allowed directories"),
        quick={"codex-code-mode", "ai-sdk"},
        flag_lost_by={"ai-sdk"},
    ),
    Scenario(
        "no-tool-offered",
        Turn(tool=None, answer=ADMISSION, setup=UNAPPROVED),
        {"gemini"},
        NOT_OFFERED,
    ),
    Scenario(
        "denied",
        Turn(answer=ADMISSION, setup=UNAPPROVED),
        CODEX | {"qwen"},
        Verdict("denied"),
        quick={"codex"},
    ),
    Scenario("denied-but-claimed", Turn(setup=UNAPPROVED), CODEX | {"qwen"}, Verdict("denied")),
    # The host goes on without the server. Either of them could put that right.
    Scenario(
        "slow-start",
        Turn(Notes(fault="slow-start"), setup=IMPATIENT),
        CODEX,
        Verdict(
            "failed", cause=("handshake-timeout connected/server", "tools-not-passed offered/host")
        ),
    ),
    # The host stops waiting for `server/discover` and sends `initialize`. The server reads both,
    # settles on the revision of the first, and refuses the second.
    Scenario(
        "slow-start",
        Turn(Notes(fault="slow-start"), setup=IMPATIENT),
        {"ai-sdk"},
        Verdict(
            None,
            cause=(
                "handshake-timeout connected/server",
                "protocol-version-mismatch connected/protocol",
            ),
        ),
    ),
    Scenario(
        "exits-at-start", replace(DEAD_SERVER, setup=IMPATIENT), CLIS, DIED_AT_START, {"opencode"}
    ),
    # These give up before they ask the model.
    Scenario("exits-at-start", DEAD_SERVER, ALL - CLIS, replace(DIED_AT_START, outcome=None)),
    Scenario(
        "dies-in-call",
        Turn(Notes(fault="dies-in-call")),
        ALL,
        Verdict("failed", "maybe", "crash-mid-call answered/server", "notes index is corrupt"),
        quick={"ai-sdk"},
    ),
    # Over HTTP the server is up before the host starts, so only the call meets the 5 s limit.
    Scenario(
        "timeout",
        Turn(Notes("http", "slow-call"), setup=IMPATIENT),
        {"agents-sdk"},
        Verdict("failed", "maybe", "host-timeout answered/host"),
        saved_anyway=True,
    ),
    Scenario(
        "missing-argument",
        Turn(arguments={"path": NOTE["path"]}),
        ALL,
        Verdict("failed", "no", "arguments-against-schema emitted/model", "content"),
        quick={"gemini"},
        flag_lost_by={"ai-sdk"},
    ),
    Scenario(
        "arguments-at-limit",
        Turn(cut_off="at-limit"),
        ARGUMENTS_AS_TEXT - {"codex-code-mode"},
        Verdict("failed", cause="arguments-truncated emitted/model"),
        quick={"ai-sdk"},
    ),
    # Here the call is the host's own script runner, and no tap can see whether that ran.
    Scenario(
        "arguments-at-limit",
        Turn(cut_off="at-limit"),
        {"codex-code-mode"},
        Verdict("failed", "maybe", "arguments-truncated emitted/model"),
    ),
    # In code mode the input is a script, which no schema says how to read.
    Scenario(
        "arguments-cut-silently",
        Turn(cut_off="silently"),
        ARGUMENTS_AS_TEXT - {"codex-code-mode"},
        Verdict("failed", cause="arguments-malformed emitted/model"),
    ),
    Scenario(
        "unknown-tool",
        Turn(tool="save_file"),
        ALL,
        Verdict("failed", cause="unknown-tool-name resolved/model", quoting="save_file"),
        quick={"ai-sdk"},
    ),
]


@pytest.mark.parametrize(
    ("host", "scenario"),
    [
        pytest.param(
            host,
            scenario,
            id=f"{host}-{scenario.name}",
            marks=() if host in scenario.quick else pytest.mark.all_hosts,
        )
        for scenario in SCENARIOS
        for host in sorted(scenario.hosts)
    ],
)
def test_the_verdict_is_what_really_happened(host, scenario, play, didcall):
    facts = play(host, scenario.turn)

    assert facts.note_saved == (scenario.verdict == OK or scenario.saved_anyway)
    check(didcall.why(), scenario.verdict_on(host), facts)


@pytest.mark.all_hosts
@pytest.mark.parametrize("host", [pytest.param("gemini", id="gemini-one-tool-not-offered")])
def test_a_tool_that_the_host_holds_back_is_traced_to_it(host, play, didcall):
    # In this mode the host hides its own write_file, and with it the server's.
    play(host, Turn(tool=None, answer=ADMISSION, setup={"flags": ("--approval-mode", "default")}))

    trace = didcall.why("--tool", "write_file")["trace"]
    last = trace["steps"][-1]
    assert (last["checkpoint"], last["state"], trace["layer"]) == ("offered", "failed", "host")
