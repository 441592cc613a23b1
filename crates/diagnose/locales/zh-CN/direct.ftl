standing-in = 本次由 didcall 充当宿主：{ $message }
fix = { $fix }
not-on-path = { $server } 没有启动：PATH（{ $path }）里找不到 { $command }。
fix-install = 请安装 { $command }，或给出它的绝对路径。
