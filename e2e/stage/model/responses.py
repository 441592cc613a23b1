"""OpenAI Responses."""

import time
from collections.abc import Iterator

from .reply import Call, Reply, Usage, fragments, hit_limit, new_id


def whole(reply: Reply, usage: Usage) -> dict:
    status = "incomplete" if hit_limit(reply) else "completed"
    return {
        "id": new_id("resp_"),
        "object": "response",
        "created_at": int(time.time()),
        "model": "scripted",
        "status": status,
        "incomplete_details": {"reason": "max_output_tokens"} if hit_limit(reply) else None,
        "output": [_item(reply) | {"status": status}],
        "usage": {
            "input_tokens": usage.input,
            "input_tokens_details": {"cached_tokens": 0},
            "output_tokens": usage.output,
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": usage.input + usage.output,
        },
    }


def _item(reply: Reply) -> dict:
    if not isinstance(reply, Call):
        part = {"type": "output_text", "text": reply, "annotations": []}
        return {"type": "message", "id": new_id("msg_"), "role": "assistant", "content": [part]}
    call = {"call_id": new_id("call_"), "name": reply.name}
    if reply.namespace:
        call["namespace"] = reply.namespace
    if reply.custom:
        return {"type": "custom_tool_call", "id": new_id("ctc_"), **call, "input": reply.arguments}
    return {"type": "function_call", "id": new_id("fc_"), **call, "arguments": reply.arguments}


def stream(reply: Reply, usage: Usage) -> Iterator[dict]:
    for number, (kind, fields) in enumerate(_events(whole(reply, usage))):
        yield {"type": f"response.{kind}", "sequence_number": number, **fields}


def _events(response: dict) -> Iterator[tuple[str, dict]]:
    [item] = response["output"]
    opening = {"status": "in_progress", "incomplete_details": None, "output": [], "usage": None}
    yield "created", {"response": response | opening}

    place = {"item_id": item["id"], "output_index": 0}
    match item:
        case {"arguments": text}:
            kind, empty = "function_call_arguments", {"arguments": ""}
        case {"input": text}:
            kind, empty = "custom_tool_call_input", {"input": ""}
        case {"content": [{"text": text}]}:
            kind, empty = "output_text", {"content": []}
            place["content_index"] = 0
    yield "output_item.added", {"output_index": 0, "item": item | empty | {"status": "in_progress"}}
    if kind == "output_text":
        yield "content_part.added", place | {"part": item["content"][0] | {"text": ""}}
    for piece in fragments(text):
        yield f"{kind}.delta", place | {"delta": piece}
    yield "output_item.done", {"output_index": 0, "item": item}
    yield response["status"], {"response": response}
