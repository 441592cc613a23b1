"""Reads an OTLP request from stdin with the reference parser, and prints it in canonical form.

Its argument is `json` or `protobuf`. A field that the schema lacks is an error in either.
"""

import base64
import json
import sys

from google.protobuf import json_format
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

ID_BYTES = {"traceId": 16, "spanId": 8, "parentSpanId": 8}


def from_hex(members: dict) -> dict:
    """OTLP/JSON spells ids in hexadecimal, where protobuf's own JSON has base64."""
    ids = {key: bytes.fromhex(members[key]) for key in ID_BYTES.keys() & members}
    return members | {key: base64.b64encode(value).decode() for key, value in ids.items()}


def to_hex(members: dict) -> dict:
    ids = {key: base64.b64decode(members[key]) for key in ID_BYTES.keys() & members}
    assert all(len(value) == ID_BYTES[key] and any(value) for key, value in ids.items())
    return members | {key: value.hex() for key, value in ids.items()}


body, request = sys.stdin.buffer.read(), ExportTraceServiceRequest()
if sys.argv[1] == "json":
    json_format.ParseDict(json.loads(body.decode(), object_hook=from_hex), request)
else:
    request.ParseFromString(body)
    size = request.ByteSize()
    request.DiscardUnknownFields()
    assert request.ByteSize() == size
print(json.dumps(json.loads(json_format.MessageToJson(request), object_hook=to_hex)))
