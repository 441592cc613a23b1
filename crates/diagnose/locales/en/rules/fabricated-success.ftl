title = The host made up a success
about = The host told the model that a call succeeded, although it sent no tools/call, or got an error or no reply. The model then tells the user in good faith. A tap must have been watching the server the whole time. The host's own tools and untapped servers are left alone, and a result with real data in it is only a note, since it may come from a cache or another copy of the server.
remedy = Find the catch block or the stub that returns a success value, and pass the error on to the model instead.
message = { $tool } never reached { $server }, yet the host told the model that it succeeded: { $told }
message-after-failure = { $tool } failed, yet the host told the model that it succeeded: { $told }
fix = Look for a catch block or a stub around the MCP call that returns a success value. Give the model the error instead.
message-elsewhere = { $tool } did not pass the tap on { $server }, yet the model was given a result: { $told }
fix-elsewhere = If this host has its own entry for { $server }, put the tap in that entry too. Otherwise the result came from a cache or a stub in the host.
