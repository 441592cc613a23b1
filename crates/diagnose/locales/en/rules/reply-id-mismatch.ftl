title = The reply has the wrong id
about = A reply's id must equal its request's in type and value. This one came back as another type, as null or as a constant, so the host keeps waiting for a reply that it has already been sent. It is a warning if the host coped, or if one id was answered twice.
remedy = Copy the request's id into the reply untouched.
message = { $server } answered { $subject } with id { $got } instead of { $asked }, so a host cannot match the reply to its request.
message-type = { $server } answered { $subject } with id { $got } instead of { $asked }. A string and a number are different ids, so a host cannot match the reply to its request.
fix = In the server, copy the request's id into the reply untouched, whatever its type. The request was handled, so check before trying it again.
message-twice = { $server } answered one call to { $tool } twice. A host takes the first reply, and may fail on the second.
fix-twice = In the server, return after sending a reply, so that each request gets exactly one.
