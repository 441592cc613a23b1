title = 无法连接到服务器
about = 连接被拒绝，或在 DNS、网络、TLS 阶段失败，请求根本没有发出。若同一宿主后来连接成功，则只作为提示。
remedy = 确认服务器正在运行，并监听该主机和端口。
message = 无法通过 { $url } 连接到 { $server }：{ $error }
fix = 确认服务器正在运行并监听该端口。只监听 127.0.0.1 的服务器无法通过 ::1 访问，也无法从容器外访问。
fix-certificate = 把证书的签发者加入系统信任库，或在运行 didcall proxy 时用 SSL_CERT_FILE 指定。确认 URL 中的主机名与证书一致。
fix-network = 检查 URL 的协议和主机名、网络连接；若需要代理，再检查 HTTPS_PROXY。
