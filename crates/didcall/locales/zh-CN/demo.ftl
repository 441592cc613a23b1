no-such-scene = 演示里没有名为“{ $name }”的场景。可选：{ $names }。
no-scratch = 无法为演示创建临时目录：{ $error }。请用 --store DIR 指定一个目录。
could-not-play = 无法运行演示（记录目录：{ $store }）：{ $error }
