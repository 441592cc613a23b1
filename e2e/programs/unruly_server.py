"""A stdio server with no SDK, which misbehaves in the way that its argument names."""

import json
import subprocess
import sys
from pathlib import Path

way = sys.argv[1]
LOOP = {"type": "object", "properties": {"n": {"anyOf": [{"$ref": "#/properties/n"}]}}}


def send(**members: object) -> None:
    print(json.dumps({"jsonrpc": "2.0", **members}), flush=True)


# It outlives this process unless somebody stops it.
helper = subprocess.Popen(["sleep", "120"], stdin=subprocess.DEVNULL)
with Path("helpers").open("a") as helpers:
    print(helper.pid, file=helpers)

for line in sys.stdin:
    message = json.loads(line)
    method, number = message["method"], message.get("id")
    Path(method.replace("/", "-")).write_text(line)
    if method == "server/discover" and way == "exits-at-probe":
        sys.exit("expected initialize")
    elif method == "server/discover":
        send(id=number, error={"code": -32601, "message": "Method not found"})
    elif method == "initialize":
        hello = {"capabilities": {"tools": {}}, "serverInfo": {"name": "unruly", "version": "1"}}
        send(id=number, result={"protocolVersion": "2025-06-18", **hello})
    elif method == "tools/list" and way != "hangs":
        while way == "floods":
            send(method="notifications/message", params={"level": "info", "data": "again"})
        while way == "never-ends-a-line":
            sys.stdout.write("x" * 65536)
        more = {"nextCursor": str(number)} if way == "pages" else {}
        tool = {"name": f"echo{number}" if more else "echo", "inputSchema": LOOP}
        send(id=number, result={"tools": [tool], **more})
    elif method == "tools/call" and way != "hangs-in-call":
        text = json.dumps(message["params"]["arguments"])
        send(id=number, result={"content": [{"type": "text", "text": text}]})
