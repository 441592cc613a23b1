nothing-configured = 各宿主的配置里都没有服务器。请给出 URL，或在 -- 之后给出命令。
needs-one-server = --header、--origin 和 --transport 只用于单个服务器。请给出它的名称或 URL。
interrupted = 检查已中断。

baseline-unreadable = 无法读取 { $file }：{ $error }。要生成基线，请使用 --save-baseline。
not-a-baseline = { $file } 不是 didcall 保存的基线，文件未作改动：{ $error }
baseline-unwritable = 无法保存 { $file }：{ $error }
not-in-baseline = { $file } 里没有 { $name }。请用 --save-baseline 加入。
saved = 已把 { $count } 个服务器的工具保存到 { $file }。
nothing-saved = 没有服务器列出工具，{ $file } 未作改动。
