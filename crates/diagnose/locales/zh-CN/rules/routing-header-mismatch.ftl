title = 路由头与请求体不一致
about = 在 MCP 2026-07-28 中，每个 POST 都要在请求头里重复版本、方法、名称和被标记的参数。其中某个缺失或与请求体不一致，服务器因此返回 -32020。
remedy = 根据请求体生成这些头（桥接程序也一样），并让网关原样转发。
message = { $server } 拒绝了请求，因为路由头与请求体不一致。{ $error }
fix = 按请求体的值发送 MCP-Protocol-Version、Mcp-Method、Mcp-Name 和各个 Mcp-Param- 头。如果证据里它们是对的，那就是沿途的网关把它们丢掉了。
