"""OpenAI Chat Completions."""

import time
from collections.abc import Iterator

from .reply import Call, Reply, Usage, fragments, hit_limit, new_id


def whole(reply: Reply, usage: Usage) -> dict:
    if isinstance(reply, Call):
        functions = [
            {"name": it.name, "arguments": it.arguments} for it in (reply, *reply.alongside)
        ]
        calls = [{"id": new_id("call_"), "type": "function", "function": it} for it in functions]
        message, finish = {"content": None, "tool_calls": calls}, "tool_calls"
    else:
        message, finish = {"content": reply}, "stop"
    choice = {
        "index": 0,
        "message": {"role": "assistant", **message},
        "finish_reason": "length" if hit_limit(reply) else finish,
    }
    return {
        "id": new_id("chatcmpl-"),
        "object": "chat.completion",
        "created": int(time.time()),
        "model": "scripted",
        "choices": [choice],
        "usage": {
            "prompt_tokens": usage.input,
            "completion_tokens": usage.output,
            "total_tokens": usage.input + usage.output,
        },
    }


def stream(reply: Reply, usage: Usage) -> Iterator[dict | str]:
    completion = whole(reply, usage)
    [choice] = completion["choices"]
    envelope = completion | {"object": "chat.completion.chunk", "choices": [], "usage": None}

    def chunk(delta: dict, finish: str | None = None) -> dict:
        return envelope | {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}

    yield chunk({"role": "assistant"})
    if isinstance(reply, Call):
        for index, call in enumerate(choice["message"]["tool_calls"]):
            opening = call | {"index": index, "function": call["function"] | {"arguments": ""}}
            yield chunk({"tool_calls": [opening]})
            for piece in fragments(call["function"]["arguments"]):
                yield chunk({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
    else:
        for piece in fragments(reply):
            yield chunk({"content": piece})
    yield chunk({}, choice["finish_reason"])
    yield envelope | {"usage": completion["usage"]}
    yield "[DONE]"
