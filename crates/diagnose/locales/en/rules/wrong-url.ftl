title = The URL is no MCP endpoint
about = A request with no session got a 404 or a web page. The server is up, but the path is wrong, or a login page stands in front of it.
remedy = Use the path that the server serves: usually /mcp for Streamable HTTP and /sse for legacy SSE.
message = { $server } answered { $status } to { $method } { $path }, so no MCP endpoint is at that path.
message-page = { $server } answered { $method } { $path } with a web page, so no MCP endpoint is at that path.
fix = Correct the URL's path in the host. Try /mcp and /sse, with and without a trailing slash, and keep any prefix under which the server is mounted.
