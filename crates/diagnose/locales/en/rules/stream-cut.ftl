title = The stream ended before the reply
about = The server, or something in front of it, closed the stream that owed a reply, or a gateway answered 502 or 504, and no resumed stream delivered the reply. A long silence before the end points to an idle limit. The host often shows only a timeout, much later. The tool may have run all the same.
remedy = Send keep-alives or progress while a tool works, and set the idle limit of each hop above the slowest tool. Check whether the action happened before trying again.
message = The stream from { $server } was closed after { $silence } of silence, while { $tool } was still running. That points to an idle limit. The tool may have run.
message-gateway = A gateway in front of { $server } answered { $status } after { $waited }, in place of the reply to { $tool }. The tool may have run.
fix = Check whether the action happened before trying again. Have the server send a keep-alive or progress more often than every { $silence }, or raise the idle timeout on the way (nginx: proxy_read_timeout; Bun: idleTimeout).
message-not-idle = The stream from { $server } was closed { $waited } into { $tool }, with no reply. It had not been idle. The tool may have run.
fix-not-idle = Check whether the action happened before trying again. Look in the server's log for a crash or a restart at that moment (didcall proxy URL -- CMD records it), then for a limit on how long a request may last.
