title = 服务器没有使用 UTF-8
about = 服务器的消息不是合法的 UTF-8，或者调用因编解码错误而失败。在 Windows 上，除非另行指定，Python 对管道和文件使用系统代码页。
remedy = 让服务器以 UTF-8 读写。
message = { $server } 写出了一条不是 UTF-8 的消息。宿主会得到乱码或直接拒绝。
message-codec = { $tool } 失败了，因为 { $server } 使用的是系统代码页而不是 UTF-8：{ $error }
fix = 在宿主配置中该服务器的 env 里加上 PYTHONUTF8=1。Java 请使用 -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8。
