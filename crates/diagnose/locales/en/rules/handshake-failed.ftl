title = The handshake failed
about = The handshake or the first tools/list ended in an error, a cut stream or the server's exit, and no narrower rule explains it. It is only a note if the same host connected later.
remedy = Act on the raw error, and read the server's log from that moment.
message = The host could not connect to { $server }, because { $method } failed: { $error }
    .own = didcall could not connect to { $server }, because { $method } failed: { $error }
fix = Act on that error. The messages and log lines around it are in: didcall log --server { $server }
