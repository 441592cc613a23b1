title = The model's arguments are not JSON
about = The reply ended normally, but a call's argument text is neither empty nor one JSON object. The usual cause is an unescaped quote or newline inside a string. It is only a note if the host repaired the text and the call worked.
remedy = Give the parse error back to the model so that it can try again. Turn on strict tool calling where the provider has it.
message = { $model } called { $tool } with arguments that are not valid JSON: { $problem }.
message-no-object = { $model } called { $tool } with arguments that are JSON, but not an object.
message-withheld = { $model } tried to call a tool, and the provider dropped the call as malformed: { $reason }
fix = Give the parse error back to the model so that it tries again. Turn on strict tool calling if the provider has it, or use a model that is better at tool calls.
