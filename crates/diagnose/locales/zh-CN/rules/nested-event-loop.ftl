title = 工具在运行中的事件循环里又启动了循环
about = Python 工具在服务器自己的事件循环运行期间调用了 asyncio.run() 或 run_until_complete()。官方 SDK 在 1.x 中把普通函数放在该循环上运行，async 函数则在所有版本中都是如此。从 2.0 起回复里不再包含原因，所以 didcall 从服务器日志中读取。
remedy = 把工具改成 async def，并 await 协程。不要在工具里启动事件循环。
message = { $server } 上的 { $tool } 在运行中的事件循环里又启动了循环：{ $error }
message-from-log = { $server } 上的 { $tool } 在运行中的事件循环里又启动了循环。回复里没有写原因，服务器日志显示：{ $error }
fix = 用 async def 声明 { $tool }，把 asyncio.run(…) 或 run_until_complete(…) 换成 await …，它调用的函数里也要改。
