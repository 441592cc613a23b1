title = The server refuses a call that its own list allows
about = The tool is in tools/list and the arguments fit its listed schema, yet the server answered that it has no such tool or method, or its SDK's validator refused. The list and the dispatcher are kept in two places that have drifted apart.
remedy = Build the list, the dispatcher and the validator from one definition.
message = { $server } lists { $tool }, yet refuses the call as unknown: { $error }
fix = Check that the server has a handler for tools/call, and that it dispatches on exactly the name in its list: { $tool }.
message-arguments = The arguments of { $tool } fit the listed schema, yet { $server } refused them: { $error }
fix-arguments = Make the inputSchema of { $tool } say all that the validator demands, or relax the validator. The model knows only the schema.
