title = The server's instructions name a tool that it does not list
about = A server's instructions, or a tool's description, name a tool that is not in tools/list, usually because the tool was renamed. The model follows the text, and the call dies as "Method not found" or "Unknown tool". While no call by that name has failed it is a prediction: a warning in didcall check, and a note elsewhere.
remedy = Make the text use the names in tools/list, and add a test that every name in it is listed.
message = The instructions of { $server } tell the model to use { $tool }, but the server lists no such tool.
message-description = The description of { $described } on { $server } tells the model to use { $tool }, but the server lists no such tool.
fix = Change { $tool } to { $nearest } in that text, or register the tool under its old name again. Then reconnect, since hosts read the text once.
fix-none-near = Change { $tool } in that text to a listed tool ({ $tools }), or register it. Then reconnect, since hosts read the text once.
