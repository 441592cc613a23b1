as-it-is = { $message }（HTTP 客户端是 didcall 的桥接，不是宿主。）
fix-as-it-is = { $fix }

refused-header = { $server } 对 didcall 的桥接返回 { $status }，桥接发送的是 { $header }: { $sent }
refused-routing = { $server } 拒绝了 didcall 桥接的路由请求头。{ $error }
fix-header = 检查传给桥接的请求头，并查看是否有网关改动了请求头。想看宿主自己的 HTTP 请求，请使用 didcall proxy。
connection-lost = { $tool } 没有发出：{ $server } 到 didcall 桥接的流在 { $before } 前已被对端关闭。
stale-session = { $server } 不再认得 didcall 桥接的会话，返回 { $status }。新建会话也没有解决。{ $error }
fix-reconnect = 请确认 { $server } 正在运行。如果有多个副本，同一个会话必须始终由同一个副本处理。
redirected = { $server } 用 { $status } 把 { $path } 重定向到 { $location }。didcall 的桥接只跟随同源的 307 或 308。
fix-redirect = 如果你信任 { $location }，请把这个 URL 交给 didcall tap。
wrong-transport = { $server } 在 { $path } 上对 didcall 桥接尝试的传输方式返回 { $status }。
fix-transport = 去掉 --transport，让桥接两种都试；并检查 URL 的路径，通常是 /mcp 或 /sse。
