title = The connection was gone before the call
about = A server's stream or process ended while nothing was owed. The host did not connect again, and a later call for that server was never sent. A host that reconnects before the call is fine.
remedy = Restart the server if it is down, and reconnect in the host. A host should reconnect by itself, with backoff, and repeat the handshake.
message = { $tool } was never sent: the stream from { $server } had been closed from the far side { $before } earlier, and the host did not reconnect.
fix = Reconnect { $server } in the host, and restart it if it is down. To keep this from recurring, make the host reconnect and initialize again when a stream closes, and have the server send keep-alives.
message-exited = { $tool } was never sent: { $server } had exited { $before } earlier, and the host did not start it again.
fix-exited = Fix what ended { $server } (its last log lines are in the evidence), then restart or reconnect it in the host.
