"""What a user does in the conformance suite's OAuth scenarios: log in, list the tools, call one.

Usage: oauth_client.py DIDCALL URL
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

DIDCALL, URL = sys.argv[1:]
SCENARIO = os.environ["MCP_CONFORMANCE_SCENARIO"]
GIVEN = json.loads(os.environ.get("MCP_CONFORMANCE_CONTEXT", "{}"))
STATELESS = os.environ.get("MCP_CONFORMANCE_PROTOCOL_VERSION") == "2026-07-28"

OPTIONS = {"client_id": "--client-id", "idp_issuer": "--idp", "idp_client_id": "--idp-client-id"}
FILES = {
    "client_secret": "--client-secret-file",
    "private_key_pem": "--client-key-file",
    "idp_id_token": "--id-token-file",
}


def login_options(home: Path) -> list[str]:
    options = [f"{option}={GIVEN[key]}" for key, option in OPTIONS.items() if key in GIVEN]
    for key in FILES.keys() & GIVEN.keys():
        (home / key).write_text(GIVEN[key])
        options.append(f"{FILES[key]}={home / key}")
    if "client-credentials" in SCENARIO:
        options.append("--client-credentials")
    if "cimd" in SCENARIO:
        options.append("--client-metadata=https://conformance-test.local/client-metadata.json")
    return options


def call_through_the_bridge(env: dict[str, str]) -> dict:
    params = {"name": "test-tool", "arguments": {}}
    if STATELESS:
        meta = {"protocolVersion": "2026-07-28", "clientCapabilities": {}}
        params["_meta"] = {f"io.modelcontextprotocol/{key}": value for key, value in meta.items()}
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([DIDCALL, "tap", URL], env=env, **pipes) as bridge:
        print(request, file=bridge.stdin, flush=True)
        return json.loads(bridge.stdout.readline())


def main(home: Path) -> None:
    browser = shlex.join([sys.executable, str(Path(__file__).with_name("browser.py"))])
    env = {"HOME": str(home), "BROWSER": browser}
    if options := login_options(home):
        subprocess.run([DIDCALL, "login", URL, *options], env=env, check=True)
    subprocess.run([DIDCALL, "tools", "--login", URL], env=env, check=True)
    reply = call_through_the_bridge(env)
    if advice := re.search(r"`didcall (login .*?)`", reply.get("error", {}).get("message", "")):
        subprocess.run([DIDCALL, *shlex.split(advice[1])], env=env, check=True)
        reply = call_through_the_bridge(env)
    assert "result" in reply, reply
    print("The tool answered")


if not SCENARIO.startswith("auth/"):
    sys.exit("This scenario is not about OAuth")
with tempfile.TemporaryDirectory() as folder:
    main(Path(folder))
