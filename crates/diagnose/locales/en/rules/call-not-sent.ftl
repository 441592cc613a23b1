title = The call failed inside the host
about = The model called a listed tool, no tools/call reached the server, and the host gave the model an error or nothing. Whatever the error says, it arose in the host. A denial by the user or by a policy is not a fault.
remedy = Act on the host's error. The server never saw the call, so it is safe to try again.
message = { $tool } never left the host, so { $server } did not see it. The host's error: { $told }
message-blank = { $tool } never left the host, so { $server } did not see it, and the model was given an empty result.
fix = Look for the cause in the host's code or log, between taking the model's call and sending tools/call. The tool did not run, so it is safe to try again.
fix-disconnected = The host believes that { $server } is not connected. Reconnect it there, and check that the host uses the same client object that it connected.
fix-event-loop = The host starts an event loop inside a running one. Make its tool handler async and await the MCP call.
