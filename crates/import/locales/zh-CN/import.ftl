format-har = HAR
format-capture = didcall 记录
format-claude-desktop = Claude Desktop 日志
format-vs-code = VS Code 日志
format-json-rpc = JSON-RPC 日志
imported = 已导入 { $file }（{ $format }）：{ $names }
grown = 已导入 { $file }（{ $format }）中新增的内容：{ $names }
known = { $file }（{ $format }）的内容之前已全部导入：{ $names }
unknown =
    { $file } 不是 didcall 认识的类型，或者其中没有 MCP 消息。可以读取的有：
      Chrome、Firefox、Safari 和 mitmproxy 的 HAR 文件
      Claude Desktop 的 mcp.log 和 mcp-server-NAME.log
      VS Code 中某个 MCP 服务器的输出
      行内含有 JSON-RPC 消息的日志
      didcall 自己的 .didcall 文件
    压缩文件请先解压。
unreadable = 无法读取 { $file }：{ $error }
folder = { $file } 是文件夹。请指定其中的文件。
unwritable = 无法写入 { $store }：{ $error }
newer = { $file } 的记录格式为 { $version }，当前版本还读不了。请升级 didcall。
headless = { $file } 是一份头部已损坏的记录。要读取其余部分，请把它复制到存储目录的 captures 文件夹里。
har-entry = { $file } 第 { $line } 行：这一条不是有效的 HAR（{ $cause }）。请重新保存网络日志。
har-deep = { $file } 第 { $line } 行：JSON 嵌套过深，不可能是 HAR。
har-empty = { $file } 的 { $count } 个请求都不是发往模型 API 或 MCP 服务器的。请打开网络面板，刷新页面，重现调用后再保存。如果调用是页面的后端发起的，请用 didcall run 记录后端。
har-torn = { $file } 在 { $count } 个请求之后中断，其中没有发往模型 API 或 MCP 服务器的。请重新保存网络日志。
har-kept = { $count } 个请求中保留了 { $kept } 个，即发往模型 API 或 MCP 服务器的那些。
har-cut = 文件不完整，已读取其中完整的条目。
claude-summaries = 这个版本的 Claude Desktop 不记录工具名、参数和结果，因此无法分析调用。如需记录，请运行 didcall attach。
vs-code-level = 日志里没有消息，因此无法分析调用。请在 VS Code 中运行“Developer: Set Log Level”，选择 Debug，再重启服务器。
untimed = 日志里没有时间，显示的是文件自身的时间，耗时没有意义。
format-bundle = 分享的记录
bundle-damaged = { $file } 不完整或已损坏。请对方以附件形式重新发送，不要粘贴文本。
