nothing-configured = 各宿主的配置里都没有服务器。请给出 URL，或在 -- 之后给出命令。
needs-one-server = --header、--origin 和 --transport 只用于单个服务器。请给出它的名称或 URL。

saved = 已把 { $count } 个服务器的工具保存到 { $file }。
nothing-saved = 没有服务器列出工具，{ $file } 未作改动。
