title = 服务器向 stdout 写了其他文字
about = 在 stdio 上，stdout 只能传输协议消息。出现横幅或日志行时给出警告，因为有的宿主会跳过，有的会直接断开。若文字与消息在同一行，则是错误，任何宿主都读不出那条消息。
remedy = 把日志、横幅以及库和子进程的输出都写到 stderr。
message = { $server } 向 stdout 写了不是 MCP 消息的文字，有些宿主会把它当作致命错误：{ $text }
message-hung-up = { $server } 向 stdout 写了不是 MCP 消息的文字，随后宿主断开了连接：{ $text }
    .own = { $server } 向 stdout 写了不是 MCP 消息的文字，随后 didcall 断开了连接：{ $text }
message-glued = { $server } 向 stdout 写的文字与一条回复在同一行，宿主读不出那条回复：{ $text }
    .own = { $server } 向 stdout 写的文字与一条回复在同一行，didcall 读不出那条回复：{ $text }
message-call = { $tool } 已经运行，但 { $server } 向 stdout 写的文字与回复在同一行，宿主读不出回复：{ $text }
    .own = { $tool } 已经运行，但 { $server } 向 stdout 写的文字与回复在同一行，didcall 读不出回复：{ $text }
fix = 把这些文字写到 stderr。stdout 只能用于协议消息。
fix-python = 把这些文字写到 stderr：使用 print(…, file=sys.stderr) 或 logging。子进程的 stdout 也要捕获。
fix-node = 把这些文字写到 stderr：用 console.error 代替 console.log。若是 npm 或 dotenv 打印的，请加上 --silent 或 quiet: true。
