title = The legacy SSE endpoint is wrong
about = A legacy SSE server's first event tells the host where to POST. That URL has another origin, which clients refuse, or has lost the prefix under which the server is mounted, or the event never comes among the others.
remedy = Announce the message URL as clients see it, as a path with its prefix, or move to Streamable HTTP.
message = { $server } told the host to POST to { $endpoint }, and that answers { $status }.
message-origin = { $server } told the host to POST to { $endpoint }. That is another origin than the stream's, and no POST came through the proxy.
fix = Announce a path with no origin, and with the same prefix as { $path } has from outside. With several replicas, the POST must reach the one that holds the stream.
message-none = The stream from { $server } carried events, but no endpoint event, so the host never learnt where to POST.
fix-none = Send "event: endpoint" with the message URL first. If this is a Streamable HTTP server, choose that transport in the host.
