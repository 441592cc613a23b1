empty-prompt = -p 后面的消息是空的。
nothing-to-repeat = --repeat 需要一轮对话。请用 -p 给出消息，或用 --from 指定记录下的调用。
header-needs-one-server = --header 只能用于单个服务器，以免密钥发给别的服务器。请改为把请求头写进宿主的配置。
name-the-servers = { $problem } 请自己指定服务器，或在 -- 之后给出命令。
no-server-recorded = 那次对话没有记录任何服务器的流量。
on-record = 对话已记录：{ $command }
faults-on-record = 对话中有故障。查看详情：{ $command }

welcome = 请输入消息，或输入 /help。Ctrl-C 停止回复或调用，Ctrl-D 退出。
how-to-leave = 要退出，请按 Ctrl-D 或输入 /quit。
no-servers = 没有指定服务器，因此模型没有工具。请给出名称或 URL，或在 -- 之后给出命令。
cleared = 对话已重新开始。

may-it-run = 要在 { $server } 上运行 { $tool } 吗？它没有标为只读。
choices = y：仅这次，a：总是，n：否 >
needs-yes = { $tool } 没有标为只读，因此被拒绝。要让它运行，请加上 --yes。
not-on-record = 记录中没有 { $tool }
under-way = { $tool }：{ $checkpoint }{ $progress ->
        [0] …
       *[other] … 进度 × { $progress }
    }
failed-at = { $tool } 在“{ $checkpoint }”失败 · 调用 { $call }
outcome = { $tool }：{ $outcome } · 调用 { $call }

run-number = 第 { $number } 次
picks = { $first } 次首选，{ $succeeded } 次成功
picks-unknown = 没有哪个服务器有这个工具
without-a-call = （没有调用工具）
without-a-reply = （没有回复，统计到此为止）
recorded-pick = 记录中调用的是 { $tool }。

help-servers = 显示各服务器的状态
help-tools = 同上，并列出工具
help-reconnect = 重新连接一个或全部服务器
help-off = 关闭一个服务器
help-on = 重新开启它
help-add = 添加服务器
help-model = 换用该提供方的另一个模型继续
help-continue = 失败或停止之后，再次请求模型
help-clear = 重新开始对话
help-quit = 退出
recorded-tool-lacking = 已连接的服务器都没有 { $tool }，模型无法发起记录中的那次调用。
