title = The tool blocks the whole server
about = While one call ran, a ping or a tools/list waited two seconds or more, and was answered just as the call ended. Hosts that ping take such a server for dead. Calls that only queue behind other calls are fine.
remedy = Await the tool's I/O, or move blocking work to a thread.
message = While { $tool } ran, { $server } left a { $method } unanswered for { $waited }, so the tool blocks the server.
fix = In { $tool }, use async I/O, or move the blocking work to a thread (Python: await asyncio.to_thread; Node: a worker, or the async form of the call).
