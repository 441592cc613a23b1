told = didcall 到 { $server } 的桥接：{ $problem }
unreachable = didcall 到 { $server } 的桥接：{ $problem }。请求没有发出。请检查 URL、网络，以及服务器是否在运行。
not-allowed = didcall 到 { $server } 的桥接：{ $problem }请检查账号的权限，以及该服务器请求头里的密钥。
turned-away = didcall 到 { $server } 的桥接：{ $problem }请求没有被执行。运行 `didcall why` 查看原因。
may-have-run = didcall 到 { $server } 的桥接：{ $problem }请求可能已被执行，重试前请先确认。运行 `didcall why` 查看原因。
