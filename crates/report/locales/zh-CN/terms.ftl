# Checkpoints
connected = 连接
prompt = 提示词
offered = 提供工具
emitted = 发起调用
assembled = 拼装
resolved = 名称解析
sent = 发送
received = 接收
answered = 应答
reported = 转述

# States and outcomes
passed = 通过
failed = 失败
unobserved = 未观测
not-reached = 未到达
ok = 成功
denied = 被拒绝
cancelled = 已取消
pending = 进行中

# Layers
model = 模型
host = 宿主
protocol = 协议
server = 服务器
tool = 工具

# Severity and certainty
error = 错误
warning = 警告
note = 提示
proven = 已证实
likely = 很可能

# Whether the tool ran
no = 否，工具代码没有运行
maybe = 不确定，再次调用前请先确认是否已生效
yes = 是，工具代码运行了
twice = 运行了不止一次

# Transports
stdio = stdio
streamable-http = Streamable HTTP
legacy-sse = 旧版 SSE
