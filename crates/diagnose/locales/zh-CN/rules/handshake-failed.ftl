title = 握手失败
about = 握手或第一次 tools/list 以错误、流中断或服务器退出告终，且没有更具体的规则能解释。若同一宿主后来连接成功，则只作为提示。
remedy = 根据原始错误处理，并查看服务器当时的日志。
message = 宿主没能连接上 { $server }，因为 { $method } 失败了：{ $error }
    .own = didcall 没能连接上 { $server }，因为 { $method } 失败了：{ $error }
fix = 根据这个错误处理。前后的消息和日志可以这样查看：didcall log --server { $server }
