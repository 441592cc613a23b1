title = 服务器拒绝了符合它自己列表的调用
about = 工具在 tools/list 里，参数也符合列出的 schema，服务器却回答没有这个工具或方法，或者被其 SDK 的校验器拒绝。列表和分发逻辑写在两处，已经不一致了。
remedy = 用同一份定义生成列表、分发逻辑和校验器。
message = { $server } 列出了 { $tool }，却以“未知”为由拒绝了调用：{ $error }
fix = 确认服务器有 tools/call 的处理函数，并且分发时用的正是列表里的名称：{ $tool }。
message-arguments = { $tool } 的参数符合列出的 schema，{ $server } 却拒绝了它们：{ $error }
fix-arguments = 让 { $tool } 的 inputSchema 写全校验器的要求，或放宽校验器。模型只知道 schema 里的内容。
