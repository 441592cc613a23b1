title = 宿主使用的是过期的工具列表
about = 服务器通知了工具有变化而宿主没有重新获取，或者宿主仍在提供最新列表里已经没有的工具。调用随后会因“未知工具”而失败。
remedy = 收到 notifications/tools/list_changed 后重新获取列表，并据此重建提供给模型的工具。
message = { $server } 已发送 list_changed，但宿主没有重新获取工具列表，调用了已不存在的 { $tool }。
fix = 在宿主中重新连接 { $server }。如果宿主是你写的，请在收到 notifications/tools/list_changed 时发送 tools/list，并重建提供的工具。
message-gone = 宿主调用了 { $server } 已不再列出的 { $tool }。
fix-gone = 新开一个对话，或清除宿主的工具缓存。如果宿主是你写的，请根据最新的 tools/list 来构建提供的工具。
