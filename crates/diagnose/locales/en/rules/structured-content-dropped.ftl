title = The structured content was dropped
about = The result's data is in structuredContent, its content is empty, and none of that data reached the model. MCP does not say which of the two a host must pass on, so servers should fill both. Beside a short summary it is only a note.
remedy = Host: pass structuredContent on when content lacks it. Server: also send it as JSON in a text block.
message = { $tool } answered with { $bytes } bytes of structuredContent and no text, and the host gave the model none of it.
message-summary = { $tool } answered with { $bytes } bytes of structuredContent, and the host gave the model only the short text beside it.
fix = Have { $tool } also return that JSON in a text block, or have the host pass structuredContent on to the model.
