title = The result never reached the model
about = The server answered a call, and the conversation's next request holds that answer neither as a tool result nor in a message. The model may call again, or make up an outcome.
remedy = After each call, send the model's message back with a result for it, and ask the model again.
message = { $server } answered { $tool }, but the host never gave that answer to the model.
fix = After running a call, append the assistant's message and a tool result with the call's id, and ask the model again. The call has run, so do not just repeat it.
