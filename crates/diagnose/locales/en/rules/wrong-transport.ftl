title = The host uses the wrong HTTP transport
about = MCP has two HTTP transports: Streamable HTTP opens with a POST, and legacy SSE with a GET. The host tried one, was refused, and never tried the other.
remedy = Set the transport that the URL speaks in the host's config. URLs that end in /sse are usually legacy SSE, and those that end in /mcp Streamable HTTP.
message = The host opened { $path } on { $server } with a GET, as legacy SSE does, got { $status }, and never tried a POST.
fix = Set this server's type to Streamable HTTP in the host (often "type": "http"), or use the server's /sse URL if it has one.
message-post = The host opened { $path } on { $server } with a POST, as Streamable HTTP does, got { $status }, and never tried a GET.
fix-post = Set this server's type to SSE in the host (often "type": "sse"), or use the server's /mcp URL if it has one.
