title = The arguments were sent as a string of JSON
about = OpenAI-style APIs give arguments as JSON text, and MCP wants the object itself. The call failed because its arguments, or a field that the schema types as an object or an array, came as such text. The model wire shows who encoded it.
remedy = Parse the argument text once and send the value. Give such fields an explicit type in the schema.
message = The host sent the arguments of { $tool } as a string of JSON instead of an object, and { $server } refused them.
    .own = didcall sent the arguments of { $tool } as a string of JSON instead of an object, and { $server } refused them.
message-field = { $field } reached { $tool } as a string of JSON instead of the object or array that its schema asks for.
fix = In the host, parse the model's argument text (JSON.parse or json.loads) and send the result, without turning any of it into text again.
fix-model = The model wrote it so. Give { $field } an explicit, inline "type" in the schema of { $tool }, or have the tool parse a string there.
