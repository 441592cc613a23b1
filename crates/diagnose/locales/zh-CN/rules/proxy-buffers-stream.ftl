title = 事件流一直是空的
about = 宿主打开了旧版 SSE 流，而服务器本应立即发送的 endpoint 事件始终没有到来。通常是网关或压缩中间件在缓冲这个流。把 Streamable HTTP 服务器当作旧版 SSE 打开时，现象也一样。
remedy = 对这条路由关闭缓冲和压缩。
message = 宿主在 { $server } 的 { $path } 上等了 { $waited }，endpoint 事件始终没有到来，所以什么也发不出去。
    .own = didcall 在 { $server } 的 { $path } 上等了 { $waited }，endpoint 事件始终没有到来，所以什么也发不出去。
fix = 对这条路由关闭缓冲和压缩（nginx：proxy_buffering off，或发送 X-Accel-Buffering: no），并在每个事件后刷新。如果服务器使用的是 Streamable HTTP，请在宿主中选择该传输方式。
