title = The server was not up when its tool was called
about = The model called a tool whose name has a server's name in it, and the host did not know the tool, because that server had not finished starting. If another rule knows why it had not, the call is counted under that finding instead.
remedy = Make the host wait for the server, or make the server start faster.
message = The host did not know { $tool }, because it had gone on without { $server }, which was not up after { $waited }.
fix = Make the host wait for { $server } (in Codex: required = true), or make the server start faster. Then ask again.
