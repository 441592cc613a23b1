standing-in = 本次由 didcall 充当宿主：{ $message }
fix = { $fix }
not-on-path = { $server } 没有启动：PATH（{ $path }）里找不到 { $command }。
fix-install = 请安装 { $command }，或给出它的绝对路径。
pinned-too-new = { $server } 拒绝了 server/discover，说明它不支持你指定的协议版本。
fix-unpin = 去掉 --revision，或指定 2025-11-25 及更早的版本。
