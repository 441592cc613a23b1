title = Host and server share no protocol version
about = The server refused the MCP revision that the host asked for, or named another and the host hung up. A host that accepts the other revision, or tries again with one that works, is fine.
remedy = Upgrade the older side. A server should answer initialize with a revision that it supports instead of refusing.
message = { $server } refused the host's protocol version { $asked }: { $error }
    .own = { $server } refused didcall's protocol version { $asked }: { $error }
message-hung-up = The host asked { $server } for protocol version { $asked }, was offered { $agreed }, and went no further.
    .own = didcall asked { $server } for protocol version { $asked }, was offered { $agreed }, and went no further.
fix = Upgrade the MCP SDK on the older side. If you write the server, answer initialize with the host's version where you can, and else with your own rather than an error.
