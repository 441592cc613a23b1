title = The host cannot parse empty arguments
about = Several providers send empty argument text, not an empty object, for a tool that takes nothing. The host gave that text to its JSON parser, which failed.
remedy = Treat empty argument text as an empty object.
message = The model called { $tool } with empty arguments, and the host failed to parse them: { $told }
fix = In the host, read empty argument text as {"{}"} before parsing it.
