title = 工具名被当成了方法名
about = 手写的客户端把工具名放进了 JSON-RPC 的 method 字段。在 MCP 中方法始终是 tools/call，所以服务器对自己列出的工具也会返回 “Method not found”。
remedy = 发送 tools/call，把工具名和参数放在 params 里。
message = 宿主把 { $tool } 当作 JSON-RPC 方法发送，而不是使用 tools/call，{ $server } 因此拒绝了它。
fix = 发送 "method": "tools/call"，并带上 "params": {"{"}"name": "{ $tool }", "arguments": {"{"}…{"}}"}。
