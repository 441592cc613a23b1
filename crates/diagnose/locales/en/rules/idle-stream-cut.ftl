title = A silent stream is cut
about = didcall check --idle left a stream open, and the server or something in front of it ended it during a silence. A slow call that sends nothing for as long will probably lose its reply. A stream that can be resumed is only a note.
remedy = Send SSE comments as keep-alives, or raise the idle timeout of what stands in front of the server.
message = The stream from { $server } was cut after { $silence } of silence. A call that is silent for as long will lose its reply.
message-resumable = The stream from { $server } was ended after { $silence } of silence, but it can be resumed.
fix = Have the server send an SSE comment more often than every { $silence }, or raise the idle timeout of the proxy or load balancer (proxy_read_timeout in nginx).
