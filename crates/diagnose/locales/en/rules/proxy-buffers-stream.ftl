title = The event stream stays empty
about = The host opened a legacy SSE stream and the endpoint event, which a server sends at once, never came. Usually a gateway or compression middleware is buffering the stream. A Streamable HTTP server that was opened as legacy SSE looks the same.
remedy = Turn off buffering and compression on this route.
message = The host waited { $waited } on { $path } of { $server }, and the endpoint event never came, so it could not send anything.
    .own = didcall waited { $waited } on { $path } of { $server }, and the endpoint event never came, so it could not send anything.
fix = Turn off buffering and compression for this route (nginx: proxy_buffering off, or send X-Accel-Buffering: no) and flush after each event. If the server speaks Streamable HTTP, choose that transport in the host.
