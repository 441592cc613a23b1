logged-in = 已登录 { $url }。
logged-out = 已退出 { $url }。
not-logged-in = 没有 { $url } 的登录记录。
not-remote = { $name } 由命令启动，不需要登录。这类服务器从环境变量读取密钥。
unreadable = 无法读取存放密钥或 ID 令牌的文件：{ $error }。请给出一个 UTF-8 文件的路径。
empty = { $file } 是空的。
