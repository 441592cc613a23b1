title = The server rejected the Accept header
about = A Streamable HTTP request must accept both application/json and text/event-stream, and must be sent as application/json. The server answered 406 or 415.
remedy = Send Accept: application/json, text/event-stream and Content-Type: application/json with every POST.
message = { $server } answered { $status } to a request with { $header }: { $sent }
fix = Send { $header }: { $wanted } with every POST.
fix-on-the-way = The host sent what is required ({ $wanted }), so look for a gateway that changes { $header } before it reaches the server.
