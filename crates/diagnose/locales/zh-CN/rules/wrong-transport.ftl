title = 宿主用错了 HTTP 传输方式
about = MCP 有两种 HTTP 传输：Streamable HTTP 以 POST 开始，旧版 SSE 以 GET 开始。宿主试了其中一种，被拒绝后没有再试另一种。
remedy = 在宿主配置中选择该 URL 实际使用的传输方式。以 /sse 结尾的通常是旧版 SSE，以 /mcp 结尾的通常是 Streamable HTTP。
message = 宿主按旧版 SSE 的方式用 GET 打开 { $server } 的 { $path }，得到 { $status }，之后没有尝试 POST。
fix = 在宿主中把该服务器的类型设为 Streamable HTTP（通常是 "type": "http"），或改用服务器的 /sse 地址（如果有）。
message-post = 宿主按 Streamable HTTP 的方式用 POST 打开 { $server } 的 { $path }，得到 { $status }，之后没有尝试 GET。
fix-post = 在宿主中把该服务器的类型设为 SSE（通常是 "type": "sse"），或改用服务器的 /mcp 地址（如果有）。
