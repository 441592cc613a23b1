title = One call was sent more than once
about = A single model call became several equal tools/call requests, and the first had not been refused before it could run. MCP has no way to tell a server that a request is a repeat. Tools that are marked read-only or idempotent may be retried, and so may a call with an idempotency key.
remedy = Check whether the action happened twice. Retry only tools that are safe to repeat.
message = The host sent one call to { $tool } { $times } times, and { $server } ran it each time.
message-retry = The host sent one call to { $tool } { $times } times, although the first may have run and the tool is not marked as safe to repeat.
fix = Check whether the action happened more than once. In the host, run each call once, and retry only a tool with readOnlyHint or idempotentHint. If { $tool } is such a tool, mark it so.
