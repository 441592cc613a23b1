title = 服务器拒绝了 Accept 头
about = Streamable HTTP 请求必须同时接受 application/json 和 text/event-stream，并且以 application/json 发送。服务器返回了 406 或 415。
remedy = 每个 POST 都带上 Accept: application/json, text/event-stream 和 Content-Type: application/json。
message = { $server } 对带有 { $header }: { $sent } 的请求返回了 { $status }。
fix = 每个 POST 都带上 { $header }: { $wanted }。
fix-on-the-way = 宿主发送的内容符合要求（{ $wanted }），请检查是否有网关在请求到达服务器之前改动了 { $header }。
