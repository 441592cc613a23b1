title = The request came before the handshake
about = Up to MCP 2025-11-25 a connection must finish initialize before anything else, and a reconnected SSE stream is a new connection. The server's error may misleadingly say "Invalid request parameters". A host that leaves out the session id has the same effect.
remedy = Repeat the handshake after each reconnect, wait for it, and send the session id with every request.
message = The host sent { $method } to { $server } on a connection that had not finished its handshake. The server refused: { $error }
fix = Send initialize and notifications/initialized first, and again after each reconnect. The request itself and its arguments are not at fault.
message-session = The host sent { $method } to { $server } without the session id that initialize had given it. The server refused: { $error }
fix-session = Keep the Mcp-Session-Id header of the initialize response, and send it with every later request.
