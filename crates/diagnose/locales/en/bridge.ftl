as-it-is = { $message } The HTTP client was didcall's bridge, not the host.
fix-as-it-is = { $fix }

refused-header = { $server } answered { $status } to didcall's bridge, which sent { $header }: { $sent }
refused-routing = { $server } refused the routing headers of didcall's bridge. { $error }
fix-header = Check any header that you give the bridge, and look for a gateway that changes headers. To see the host's own HTTP, use didcall proxy.
connection-lost = { $tool } was never sent: the stream from { $server } to didcall's bridge had been closed from the far side { $before } earlier.
stale-session = { $server } no longer knows the session of didcall's bridge and answered { $status }. A new session did not help. { $error }
fix-reconnect = Check that { $server } is up. With several replicas, each session must stay with one of them.
redirected = { $server } redirected { $path } to { $location } with { $status }. didcall's bridge follows only a 307 or 308 within the same origin.
fix-redirect = If you trust { $location }, give didcall tap that URL.
wrong-transport = { $server } answered { $status } at { $path } to the transport that didcall's bridge tried.
fix-transport = Leave out --transport, so that the bridge tries both, and check the URL's path: often /mcp or /sse.
