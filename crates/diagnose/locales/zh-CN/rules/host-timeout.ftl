title = 宿主放弃了等待
about = 调用还未完成，宿主就以超时为由取消了它、告诉模型超时了，或者在 5、30、60 秒这样的整数间隔后丢弃了它。工具通常会继续运行，迟到的回复可以证明它运行过。用户主动取消不算故障。
remedy = 调大宿主的时限；请求进度通知并据此重置计时；或把工具拆成“启动”和“查询”两个。重试之前先确认。
message = { $server } 仍在处理时，宿主在 { $waited } 后判定 { $tool } 超时。工具仍然可能已经运行。
message-late = 宿主在 { $waited } 后判定 { $tool } 超时，但工具确实运行了：{ $server } 在 { $took } 后报告了成功。
fix = 重试之前先确认操作是否已经发生。调大宿主对该服务器的超时（TypeScript SDK：timeout；Agents SDK：client_session_timeout_seconds；Codex：tool_timeout_sec），或让 { $tool } 立即返回，再通过查询获取结果。
fix-send-progress = 重试之前先确认操作是否已经发生。宿主请求了进度却没有收到：让 { $tool } 发送进度（很多宿主会据此重置计时），或调大宿主对该服务器的超时。
fix-progress-ignored = 重试之前先确认操作是否已经发生。服务器一直在发送进度：让宿主据此重置计时（TypeScript SDK：resetTimeoutOnProgress），或调大它的超时。
