title = 该 URL 不是 MCP 端点
about = 一个不带会话的请求得到了 404 或一个网页。服务器在运行，但路径不对，或者前面挡着登录页。
remedy = 使用服务器实际提供的路径：Streamable HTTP 通常是 /mcp，旧版 SSE 通常是 /sse。
message = { $server } 对 { $method } { $path } 返回了 { $status }，该路径上没有 MCP 端点。
message-page = { $server } 对 { $method } { $path } 返回了一个网页，该路径上没有 MCP 端点。
fix = 在宿主中修正 URL 的路径。可以试试 /mcp 和 /sse、带或不带末尾斜杠，并保留服务器挂载时的前缀。
