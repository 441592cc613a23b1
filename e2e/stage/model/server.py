"""Serves a script over HTTP, in whichever API a request uses."""

import json
import threading
from collections.abc import Iterable, Sequence
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import takewhile
from typing import Self

from . import anthropic, chat, gemini, responses
from .reply import Call, Reply, Usage

APIS = {
    "/chat/completions": chat,
    "/responses": responses,
    "/messages": anthropic,
    ":generateContent": gemini,
    ":streamGenerateContent": gemini,
}


class ScriptedModel(ThreadingHTTPServer):
    """Gives the script's replies in order, and repeats the last if it is asked again."""

    def __init__(self, script: Sequence[Reply]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: list[dict] = []
        self.said: list[Reply] = []
        self._script = script

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def reply_to(self, request: dict) -> Reply:
        if _is_aside(request):
            return "A note"
        self.requests.append(request)
        self.said.append(self._script[min(len(self.said), len(self._script) - 1)])
        return self.said[-1]


def _is_aside(request: dict) -> bool:
    """A host's own question, such as for a title, offers no tools or only one for the answer."""
    if tools := request.get("tools"):
        return tools[0].get("function", {}).get("name") == "respond_in_schema"
    return all(item.get("type") != "additional_tools" for item in request.get("input", []))


def _is_midway(event: dict | str) -> bool:
    endings = ['finish_reason": "', 'stop_reason": "', "finishReason", "response.completed"]
    return not any(ending in json.dumps(event) for ending in endings)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: ScriptedModel

    def end_headers(self) -> None:
        # A host may be a web page.
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def do_OPTIONS(self) -> None:
        self.send_response(204)
        self.send_header("Access-Control-Allow-Headers", "authorization, content-type")
        self.end_headers()

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        path = self.path.partition("?")[0]
        api = next((api for suffix, api in APIS.items() if path.endswith(suffix)), None)
        if api is None:
            self.send_error(404)
            return
        request = json.loads(body)
        reply = self.server.reply_to(request)
        usage = Usage(input=len(body) // 4, output=len(str(reply)) // 4)
        self.send_response(reply if isinstance(reply, int) else 200)
        if isinstance(reply, int):
            self._send_json({"error": {"message": self.responses[reply][0]}})
        elif request.get("stream") or path.endswith(":streamGenerateContent"):
            events = api.stream(reply, usage)
            broken_off = isinstance(reply, Call) and reply.broken_off
            self._send_events(takewhile(_is_midway, events) if broken_off else events)
        else:
            self._send_json(api.whole(reply, usage))

    def _send_json(self, value: dict) -> None:
        body = json.dumps(value).encode()
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def _send_events(self, events: Iterable[dict | str]) -> None:
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for event in events:
            if isinstance(event, str):
                self._send_chunk(f"data: {event}\n\n")
            else:
                name = f"event: {event['type']}\n" if "type" in event else ""
                self._send_chunk(f"{name}data: {json.dumps(event)}\n\n")
        self._send_chunk("")

    def _send_chunk(self, text: str) -> None:
        data = text.encode()
        self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))
