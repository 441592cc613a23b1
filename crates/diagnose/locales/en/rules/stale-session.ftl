title = The session is gone and was not renewed
about = The server no longer knows the session id, usually after a restart, an idle expiry or a switch to another replica. It should answer 404, and the host should then initialize again and repeat the request. The official clients do not do that by themselves.
remedy = Host: start a new session on 404. Server: answer 404 for an unknown session, and share or pin sessions across replicas, or run stateless.
message = { $server } no longer knows the host's session and answered { $status }. The host did not start a new one. { $error }
    .own = { $server } no longer knows didcall's session and answered { $status }. didcall did not start a new one. { $error }
fix = Reconnect { $server } in the host. To make it last, have the host send initialize again on a 404 and repeat the request, which is safe since it was not run.
fix-status = Reconnect { $server } in the host. The server should answer an unknown session with 404 rather than { $status }, which is what tells a host to initialize again.
