title = The tool started an event loop inside the running one
about = A Python tool calls asyncio.run() or run_until_complete() while the server's own event loop is running. The official SDK runs plain functions on that loop in 1.x, and async ones in every version. From 2.0 on it leaves the cause out of the reply, so didcall reads it from the server's log.
remedy = Make the tool async def and await the coroutine. Do not start a loop inside a tool.
message = { $tool } on { $server } starts an event loop inside the running one: { $error }
message-from-log = { $tool } on { $server } starts an event loop inside the running one. The reply hides that, and the server's log says: { $error }
fix = Declare { $tool } with async def, and replace asyncio.run(…) or run_until_complete(…) with await …, also in the functions that it calls.
