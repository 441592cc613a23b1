origin = 来源
own-tap = 你自己的记录。各宿主的配置里都没有它。
configured = 已配置，尚无流量
working = 正在处理…
crashed = didcall 中途出错。如果调用已经发出，工具可能已经运行。
form-unreadable = 无法读取表单，因此没有运行任何内容。表单最大 { $megabytes } MiB。{ $error }
too-slow = 服务器在 { $time } 内没有回复。要等更久，请在终端里使用 --timeout。
unrecorded = 流量未能记录，因此没有诊断结论。请检查记录目录是否可写。

## Asking first

question = 尚未运行任何内容。是否继续？
agree = 是，运行
decline = 否

## Check

check-title = 检查 { $server }
check-about = 检查会启动或连接服务器，列出它的工具，并指出哪些服务商和宿主会拒绝这些工具。检查不会调用任何工具。
run-check = 开始检查
consumers = 服务商与宿主
call-a-tool = 调用工具

## Calling a tool

tool-title = 调用 { $tool }
tool-about = 这会真正运行工具，不经过模型和宿主。回复会显示在这里。
tool-unlisted = 已记录的工具列表里没有这个工具，因此不知道它有哪些字段。
none-listed = 服务器没有列出任何工具，因此没有调用 { $name }。
required = 必填
choose = 请选择…
left-out = （不传）
rest = 用 JSON 填写参数
rest-about = 这些参数会原样发送，并优先于上面的字段。留空的字段不会发送，所以空字符串请写在这里。
run-tool = 调用工具
missing = 必须填写 { $name }。
not-json = 这不是 JSON：{ $error }
not-an-object = 这不是 JSON 对象：{ $error }
invalid = 没有发送任何内容。请改正标出的 { $count } 个字段。
tool-worked = 工具报告成功。
tool-failed = 调用失败。
open-call = 查看完整的调用

## Replay

replay-title = 重放 { $tool }
replay-about = 不作修改，就会按记录原样发送。如果工具可能产生实际影响，会先征求你的同意。
arguments = 参数
too-long-to-edit = 参数太长，无法在这里编辑，将按记录原样发送。
run-replay = 重放调用
then = 当时
now = 现在
no-reply = 没有观测到回复。
setup = 配置
call-unreadable = 无法读取这次调用：{ $error }
foreign-address = 这次调用不是你自己的监听记录的，各宿主的配置里也没有它的服务器。页面绝不会运行导入记录里的命令，也不会连接其中的地址。请把服务器加入宿主的配置，或在终端里使用 didcall replay。
server-unseen = 没有监听观测到这次调用发往哪个服务器。请在终端里使用 didcall replay 并指定服务器。
address-unknown = 记录和宿主的配置都没有说明如何连接 { $server }。请把它加入宿主的配置。
address-hidden = 记录不保存密钥，各宿主的配置里也没有这个服务器：{ $address }。请把它加入宿主的配置。
was-a-mock = 这次调用发给了 didcall mock。请在终端里使用 didcall replay 并指定真正的服务器。
arguments-hidden = <hidden> 代表一个密钥。请把它换成真实的值。
no-longer-read-only = 服务器不再把 { $tool } 标为只读，因此没有发送。请从服务器的页面调用它。
no-tool = { $server } 没有名为 { $tool } 的工具，请检查这个名字是谁给的。可以在下面换一个试试。
no-tool-host = { $server } 没有名为 { $tool } 的工具，请检查宿主从哪里得到这个名字。可以在下面换一个试试。

## Import

import = 导入
import-title = 导入流量
files = 文件
import-about = 可以是 HAR 文件、他人分享的 .didcall 记录或 MCP 日志，一次最多 { $megabytes } MiB。也可以把文件拖到任意页面上。文件不会离开本机。
run-import = 导入文件
drop = 松开即可导入
see-problems = 查看问题
see-calls = 查看调用
no-file = 没有选择文件。
too-many-files = 只读取了前 { $count } 个文件。其余的请再导入一次。
upload-too-large = 页面一次最多接收 { $megabytes } MiB。更大的文件请在终端里使用 didcall import。
upload-broken = 文件没有完整送达，因此没有导入：{ $error }
upload-unwritable = 无法把文件保存到记录目录：{ $error }
