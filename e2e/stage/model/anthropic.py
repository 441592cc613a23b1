"""Anthropic Messages."""

import json
from collections.abc import Iterator

from .reply import Call, Reply, Usage, fragments, hit_limit, new_id


def whole(reply: Reply, usage: Usage) -> dict:
    if isinstance(reply, Call):
        block = _tool_use(reply) | {"input": json.loads(reply.arguments)}
    else:
        block = {"type": "text", "text": reply}
    return _message(usage) | {"content": [block], "stop_reason": _stop_reason(reply)}


def stream(reply: Reply, usage: Usage) -> Iterator[dict]:
    if isinstance(reply, Call):
        block = _tool_use(reply)
        pieces = fragments(reply.arguments)
        deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in pieces]
    else:
        block = {"type": "text", "text": ""}
        deltas = [{"type": "text_delta", "text": piece} for piece in fragments(reply)]
    yield {"type": "message_start", "message": _message(usage)}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "ping"}
    for delta in deltas:
        yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    ending = {"stop_reason": _stop_reason(reply), "stop_sequence": None}
    yield {"type": "message_delta", "delta": ending, "usage": {"output_tokens": usage.output}}
    yield {"type": "message_stop"}


def _message(usage: Usage) -> dict:
    return {
        "id": new_id("msg_"),
        "type": "message",
        "role": "assistant",
        "model": "scripted",
        "content": [],
        "stop_reason": None,
        "stop_sequence": None,
        "usage": {"input_tokens": usage.input, "output_tokens": usage.output},
    }


def _tool_use(call: Call) -> dict:
    return {"type": "tool_use", "id": new_id("toolu_"), "name": call.name, "input": {}}


def _stop_reason(reply: Reply) -> str:
    if hit_limit(reply):
        return "max_tokens"
    return "tool_use" if isinstance(reply, Call) else "end_turn"
