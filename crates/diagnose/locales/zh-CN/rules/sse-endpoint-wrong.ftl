title = 旧版 SSE 的 endpoint 有误
about = 旧版 SSE 服务器用第一个事件告诉宿主往哪里 POST。这个 URL 属于另一个源（客户端会拒绝），或丢掉了服务器挂载的前缀，或者其他事件都来了而它始终没有出现。
remedy = 按客户端看到的样子公布消息 URL，即带前缀的路径；或者改用 Streamable HTTP。
message = { $server } 让宿主 POST 到 { $endpoint }，而那里返回 { $status }。
message-origin = { $server } 让宿主 POST 到 { $endpoint }。它与流不同源，之后没有任何 POST 经过代理。
fix = 公布不带源的路径，并使用与外部看到的 { $path } 相同的前缀。有多个副本时，POST 必须到达持有该流的那一个。
message-none = { $server } 的流里有事件，却没有 endpoint 事件，宿主始终不知道往哪里 POST。
fix-none = 先发送带消息 URL 的 "event: endpoint"。如果这是 Streamable HTTP 服务器，请在宿主中选择该传输方式。
