"""What the model says, apart from how an API writes it down."""

import uuid
from dataclasses import dataclass


@dataclass(frozen=True)
class Call:
    name: str
    # Text, so that a script can cut it short.
    arguments: str
    # These two exist only in the Responses API. A custom tool takes free text.
    namespace: str | None = None
    custom: bool = False
    # The reply ran into its token limit.
    at_limit: bool = False
    # The stream ends just before the event that says why the reply does.
    broken_off: bool = False
    # Further calls of the same reply. Only Chat Completions plays them.
    alongside: tuple["Call", ...] = ()


# A number is an HTTP status to refuse the request with.
Reply = Call | str | int


@dataclass(frozen=True)
class Usage:
    """Token counts. They follow the sizes, since too low a count is a sign of a cut prompt."""

    input: int
    output: int


def new_id(prefix: str) -> str:
    return prefix + uuid.uuid4().hex[:24]


def fragments(text: str) -> list[str]:
    return [text[start : start + 9] for start in range(0, len(text), 9)]


def hit_limit(reply: Reply) -> bool:
    return isinstance(reply, Call) and reply.at_limit
