title = The tool's name was sent as the method
about = A hand-written client put the tool's name in the JSON-RPC method field. In MCP the method is always tools/call, so the server answers "Method not found" for a tool that it lists.
remedy = Send tools/call, with the tool's name and arguments in its params.
message = The host sent { $tool } as the JSON-RPC method instead of tools/call, so { $server } refused it.
fix = Send "method": "tools/call" with "params": {"{"}"name": "{ $tool }", "arguments": {"{"}…{"}}"}.
