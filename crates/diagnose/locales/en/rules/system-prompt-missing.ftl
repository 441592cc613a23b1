title = The system prompt was dropped midway
about = The request that made the model call a tool had a system prompt, and the one that brought the result has none. A conversation that never had one is fine.
remedy = Add the system prompt to every request, including the one that follows a tool result.
message = The host sent { $model } a system prompt of { $characters } characters, then left it out of the request with the tool's result.
fix = Build the request after a tool call as you build the first, system prompt included.
fix-stored = previous_response_id does not carry instructions over. Send them with every request.
