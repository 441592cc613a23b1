conversations = 对话列表
new = 新对话
untitled = 还没有消息
too-many = 已有 { $count } 个对话未关闭。请先关闭一个。
closed = 这个对话已关闭。它的调用仍可在“调用”中查看。

## Beginning

provider = 服务商
key-set = { $provider } · 已设置密钥
key-unset = { $provider } · 未设置密钥
provider-unknown = 请从列表中选择服务商。要用其他地址，请在启动 didcall ui 时加上 --base-url。
no-offers = 没有找到服务器。请把它加入某个宿主的配置，或先监听它。
server-lacking = 记录中的对话还用到了 { $server }，但各宿主的配置里都没有它。模型将无法使用它的工具。
system-about = 留空则使用 didcall 自带的提示词。各服务器的说明都会附在后面。
description = 换一段工具描述
description-about = 留空则使用服务器自己的描述。
begin = 开始对话
go-on = 再问一次模型
begin-about = 这会启动所选的服务器。运行未标记为只读的工具前，会先征求你的同意。密钥取自 didcall ui 的环境变量，不会传到本页。
resumed = 之前的消息也会发给模型。对话从这次调用之前接续：

## Settings

settings = 设置
use-model = 使用这个模型
no-tools = 未添加，模型没有工具可用。
another-server = 其他服务器
add = 添加
reconnect = 重连
again = 重新开始
again-about = 清空这里的内容，再问一次模型
close = 关闭
close-about = 结束对话，并停止它的服务器

## Talking

message = 消息
typing = Enter 发送，Shift+Enter 换行，Esc 停止。
send = 发送
stop = 停止
working = 正在处理…
asking = 有调用在等你批准。
reasoning = 思考过程
awaiting = 等你批准
progress = 已报告 { $count } 次进度
exact = 部分内容已遮盖或截断。查看将要发送的原文
once = 允许一次
always = 始终允许
always-about = 仅限这个服务器的这个工具，到对话关闭为止
deny = 拒绝
