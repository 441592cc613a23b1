"""Gemini's generateContent. Its calls arrive whole and without an id."""

import json
from collections.abc import Iterator

from .reply import Call, Reply, Usage, fragments, hit_limit


def whole(reply: Reply, usage: Usage) -> dict:
    reason = "MAX_TOKENS" if hit_limit(reply) else "STOP"
    if isinstance(reply, Call):
        try:
            part = {"functionCall": {"name": reply.name, "args": json.loads(reply.arguments)}}
        except ValueError:
            # Arguments are an object here, so a call that is not whole is left out.
            part, reason = {"text": ""}, reason.replace("STOP", "MALFORMED_FUNCTION_CALL")
    else:
        part = {"text": reply}
    counts = {
        "promptTokenCount": usage.input,
        "candidatesTokenCount": usage.output,
        "totalTokenCount": usage.input + usage.output,
    }
    return {"candidates": [_candidate(part) | {"finishReason": reason}], "usageMetadata": counts}


def stream(reply: Reply, usage: Usage) -> Iterator[dict]:
    *pieces, last = [reply] if isinstance(reply, Call) else fragments(reply)
    for piece in pieces:
        yield {"candidates": [_candidate({"text": piece})]}
    yield whole(last, usage)


def _candidate(part: dict) -> dict:
    return {"index": 0, "content": {"role": "model", "parts": [part]}}
