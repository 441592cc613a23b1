"""A scripted model on loopback that speaks four APIs, streamed and whole."""

from .reply import Call, Reply
from .server import ScriptedModel

__all__ = ["Call", "Reply", "ScriptedModel"]
