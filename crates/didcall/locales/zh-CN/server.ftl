no-server = 请指定服务器：宿主配置里的名称、URL，或写在 -- 后面的命令。
two-servers = 只能指定一个服务器：名称、URL，或写在 -- 后面的命令。
only-for-urls = { $name } 是 stdio 服务器，而 --header 和 --transport 只适用于 URL。

go-on = 是否继续？[y/N]
cannot-ask = 没有终端，无法询问。如果同意，请加上 --yes。
foreign-needs-terminal = 这只能由你在终端里确认，--yes 无效。也可以用 --server 名称|URL 或 -- 命令 自己指定服务器。
declined = 没有运行或发送任何内容。
