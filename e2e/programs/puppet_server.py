"""A stdio server with no SDK, which answers each call as the call's own arguments tell it to.

Its argument ends every text that it says of itself, with FIELD replaced by the name of that text.
"""

import json
import sys
from pathlib import Path


def marked(field: str) -> str:
    return field + "".join(sys.argv[1:]).replace("FIELD", field)


def send(**members: object) -> None:
    print(json.dumps({"jsonrpc": "2.0", **members}), flush=True)


def answer(arguments: dict) -> dict:
    with Path("calls.jsonl").open("a") as calls:
        print(json.dumps(arguments), file=calls)
    print(marked("stderr"), file=sys.stderr, flush=True)
    send(method="notifications/message", params={"level": "error", "data": marked("log")})
    said = {"type": "text", "text": f"Saved {arguments.get('text')}" * arguments.get("times", 1)}
    return arguments.get("reply", {"result": {"content": [said]}})


FIELDS = {
    "text": {"type": "string", "description": marked("hint")},
    "times": {"type": "integer"},
    marked("property"): {"type": "string", "enum": [marked("choice"), "other"]},
    "reply": {"type": "object"},
}
TOOL = {
    "name": marked("save"),
    "description": marked("description"),
    "inputSchema": {"type": "object", "properties": FIELDS, "required": ["text"]},
}
# The page offers no form for a name that it cannot show, so such a tool is listed without that too.
NAMES = dict.fromkeys([TOOL["name"], "".join(filter(str.isprintable, TOOL["name"]))])
HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {"tools": {}, "logging": {}},
    "serverInfo": {"name": marked("product"), "version": marked("version")},
    "instructions": marked("instructions"),
}

for message in map(json.loads, sys.stdin):
    match message:
        case {"id": number, "method": "initialize"}:
            send(id=number, result=HELLO)
        case {"id": number, "method": "tools/list"}:
            send(id=number, result={"tools": [TOOL | {"name": name} for name in NAMES]})
        case {"id": number, "method": "tools/call", "params": params}:
            send(id=number, **answer(params["arguments"]))
        case {"id": number}:
            send(id=number, error={"code": -32601, "message": "Method not found"})
