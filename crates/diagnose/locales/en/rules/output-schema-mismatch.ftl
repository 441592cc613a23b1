title = The result breaks the tool's output schema
about = The tool lists an outputSchema, and its result has no structuredContent or one that does not fit. The official clients then throw, so the call succeeds on the wire and dies in the host. The tool has already run. It is a warning if this host took the result anyway.
remedy = Return what the schema describes, or correct or remove the schema.
message = { $tool } ran, but its result breaks its own outputSchema, which makes hosts reject it: { $problem }
message-absent = { $tool } ran and lists an outputSchema, but its result has no structuredContent, which makes hosts reject it.
message-caught = { $tool } ran, but its result broke its own outputSchema, so { $server } sent an error in its place: { $problem }
fix = Make { $tool } return what its outputSchema describes, or correct the schema, for instance by allowing null. The tool has run, so do not just try again.
