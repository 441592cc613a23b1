title = 调用一直没有得到回复
about = 连接还在，但某个调用已有十分钟既没有回复也没有进度，服务器也不是在等用户。宿主正在轮询的任务不受影响。
remedy = 给工具的 I/O 设置时限，并且不要让子进程继承服务器的 stdin。
message = { $server } 上的 { $tool } 已有 { $minutes } 分钟没有回复，也没有进度。它仍可能产生效果。
fix = 查找 { $tool } 在哪里无限期地等待。在 stdio 上，继承了 stdin 的子进程会这样卡住：启动它时请关闭 stdin（stdin=DEVNULL）。重试之前先确认操作是否已经发生。
