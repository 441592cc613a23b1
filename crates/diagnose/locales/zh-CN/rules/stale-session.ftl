title = 会话已失效且没有重建
about = 服务器已不认识这个会话 id，通常是因为重启、空闲过期或请求落到了另一个副本。它应当返回 404，宿主随后应当重新 initialize 并重发请求。官方客户端不会自动这样做。
remedy = 宿主：遇到 404 时新建会话。服务器：对未知会话返回 404，并在副本之间共享或固定会话，或者以无状态方式运行。
message = { $server } 已不认识宿主的会话，返回了 { $status }。宿主没有新建会话。{ $error }
    .own = { $server } 已不认识 didcall 的会话，返回了 { $status }。didcall 没有新建会话。{ $error }
fix = 在宿主中重新连接 { $server }。要彻底解决，请让宿主遇到 404 时重新发送 initialize 并重发请求；该请求没有被执行，重发是安全的。
fix-status = 在宿主中重新连接 { $server }。服务器对未知会话应当返回 404 而不是 { $status }，宿主靠 404 才知道要重新 initialize。
