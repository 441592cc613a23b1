# What a piece of evidence is.
bridge-request = 桥接的 HTTP 请求
command = 服务器的启动命令
echo = 宿主回传的调用
host-hung-up = 宿主断开了连接
host-output = 宿主写出
http-request = 宿主的 HTTP 请求
http-response = HTTP 响应
instructions = 服务器的 instructions
listed-tools = 服务器列出的工具
log = 服务器日志
loss = 记录文件
model-call = 模型发起的调用
model-error = 模型服务商的回应
model-text = 模型写道
offered-tools = 宿主提供的工具
own-request = didcall 的请求
gave-up = didcall 放弃时触及的上限
process-end = 服务器进程结束
server-output = 服务器写出
server-reply = 服务器的回复
server-request = 宿主发送
stream-cut = 流被切断
stream-ended = 流已结束
system-prompt = 系统提示词
told = 宿主告诉模型
unreachable = 未能建立连接

# How a process ended.
exit-signal = 信号 { $signal }
exit-status = 状态码 { $code }

sealed-words = { $words }
sealed-fix = { $fix }
