title = 请求早于握手
about = 在 MCP 2025-11-25 及更早的版本中，连接必须先完成 initialize，而重连后的 SSE 流算作新连接。服务器的错误可能写成有误导性的 “Invalid request parameters”。宿主漏带会话 id 也会有同样的结果。
remedy = 每次重连后重新握手并等待完成，每个请求都带上会话 id。
message = 宿主在尚未完成握手的连接上向 { $server } 发送了 { $method }。服务器拒绝了：{ $error }
fix = 先发送 initialize 和 notifications/initialized，每次重连后也要重发。请求本身及其参数没有问题。
message-session = 宿主向 { $server } 发送 { $method } 时没有带上 initialize 给出的会话 id。服务器拒绝了：{ $error }
fix-session = 保存 initialize 响应中的 Mcp-Session-Id 头，并在之后的每个请求里带上它。
