title = 宿主与服务器没有共同的协议版本
about = 服务器拒绝了宿主请求的 MCP 版本，或者给出了另一个版本而宿主随即断开。宿主若接受了另一个版本，或换用可用的版本重试成功，则不算故障。
remedy = 升级较旧的一方。服务器应当用自己支持的版本来回应 initialize，而不是拒绝。
message = { $server } 拒绝了宿主的协议版本 { $asked }：{ $error }
    .own = { $server } 拒绝了 didcall 的协议版本 { $asked }：{ $error }
message-hung-up = 宿主向 { $server } 请求协议版本 { $asked }，得到的是 { $agreed }，之后就没有继续。
    .own = didcall 向 { $server } 请求协议版本 { $asked }，得到的是 { $agreed }，之后就没有继续。
fix = 升级较旧一方的 MCP SDK。如果服务器是你写的，请尽量用宿主的版本回应 initialize，做不到时回应自己的版本，而不是报错。
