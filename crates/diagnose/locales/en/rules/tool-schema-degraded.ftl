title = The host lost part of the tool's schema
about = The schema that the model was offered lacks a property that the server requires, and the call failed without it. Hosts lose nested properties and references when they convert schemas. One that hides a parameter and fills it in itself is fine.
remedy = Repair the host's conversion, or flatten the schema and inline its references.
message = { $server } requires { $field } for { $tool }, but the host left it out of the schema that it offered, so the model could not supply it.
fix = Fix the host's schema conversion. Until then, flatten the schema of { $tool } and inline its $ref entries.
