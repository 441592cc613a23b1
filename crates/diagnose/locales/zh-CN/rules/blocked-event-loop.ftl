title = 工具阻塞了整个服务器
about = 某个调用运行期间，一个 ping 或 tools/list 等了两秒以上，直到该调用结束才得到回应。会发送 ping 的宿主会认为这样的服务器已经失效。调用之间互相排队不算故障。
remedy = 对工具的 I/O 使用 await，或把阻塞的工作移到线程里。
message = { $tool } 运行期间，{ $server } 有 { $waited } 没有回应 { $method }，说明该工具阻塞了服务器。
fix = 在 { $tool } 中使用异步 I/O，或把阻塞的工作移到线程里（Python：await asyncio.to_thread；Node：worker 或该调用的异步版本）。
