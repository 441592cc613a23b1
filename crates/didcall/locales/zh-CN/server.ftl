no-server = 请指定服务器：宿主配置里的名称、URL，或写在 -- 后面的命令。
two-servers = 只能指定一个服务器：名称、URL，或写在 -- 后面的命令。
only-for-urls = { $name } 是 stdio 服务器，而 --header 和 --transport 只适用于 URL。
no-machine = 没有主目录或工作目录，无法查找宿主的配置。

from-project = { $name } 来自 { $file }，这个文件可能出自任何人之手。它将使用：
go-on = 是否继续？[y/N]
cannot-ask = 没有终端，无法询问。如果同意，请加上 --yes。
declined = 没有运行或发送任何内容。
not-remembered = 未能保存你对 { $name } 的许可，下次还会询问：{ $error }

not-recording = 无法在 { $store } 中记录，因此不会有诊断结论：{ $error }
could-not-start = 无法启动：{ $error }
