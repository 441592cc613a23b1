"""A stdio server that gains a tool when `unlock` is called, and takes its time over `work`."""

import json
import sys
import threading
import time

tools = ["unlock", "work"]
writing = threading.Lock()


def send(**members: object) -> None:
    with writing:
        print(json.dumps({"jsonrpc": "2.0", **members}), flush=True)


def call(number: int, params: dict) -> None:
    if params["name"] == "unlock":
        tools.append("解锁.tool")
        send(method="notifications/tools/list_changed")
    for step in range(params["arguments"].get("steps", 0)):
        time.sleep(0.1)
        token = params["_meta"]["progressToken"]
        send(method="notifications/progress", params={"progressToken": token, "progress": step})
    send(id=number, result={"content": [{"type": "text", "text": f"Ran {params['name']}"}]})


for message in map(json.loads, sys.stdin):
    match message:
        case {"method": "initialize", "id": number}:
            welcome = {
                "protocolVersion": "2025-11-25",
                "capabilities": {"tools": {"listChanged": True}},
                "serverInfo": {"name": "changing", "version": "1"},
                "instructions": "Unlock first.",
            }
            send(id=number, result=welcome)
        case {"method": "tools/list", "id": number}:
            schema = {"type": "object", "properties": {"steps": {"type": "integer"}}}
            listed = [{"name": it, "description": it, "inputSchema": schema} for it in tools]
            send(id=number, result={"tools": listed})
        case {"method": "tools/call", "id": number, "params": params}:
            threading.Thread(target=call, args=[number, params], daemon=True).start()
        case {"id": number}:
            send(id=number, error={"code": -32601, "message": "Method not found"})
