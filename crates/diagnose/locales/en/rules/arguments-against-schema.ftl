title = The arguments do not fit the tool's schema
about = The arguments lack a required field, or have a wrong type or value, and the host or the server refused them for it. With the MCP wire alone it stays open whether the model or the host wrote them. A slip that the server lets pass is left alone.
remedy = Give the validation error back to the model. Keep the schema flat, and describe each field.
message = { $model } called { $tool } with arguments that break its schema: { $problem }
message-sent = { $tool } was called with arguments that break its schema: { $problem }
fix = Have the host give the model this error, so that it can try again. If it recurs, describe that field better in the schema of { $tool }, or turn on strict tool calling.
