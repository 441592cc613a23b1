# What was typed
did-you-mean = { $problem }是不是想写 { $nearest }？
bad-severity = 没有“{ $typed }”这个严重级别。请选择 error、warning、note 或 never。
no-tool = “{ $text }”的开头应当是一个工具名。每条预期请分开写，例如 "notes/publish x1 account_id=main"。
bad-word = 无法理解“{ $text }”中的“{ $word }”。工具名之后可以写一个次数（x1、x2+ 或 x1-3）和 name=value 形式的参数，含空格的值请加引号。
unclear-value = “{ $text }”中 { $word } 的值有歧义。请写成 name=value，只用一个等号，后面不加逗号；或者给整个值加上引号。
forbidden-count = “{ $text }”是禁止项，不能带 { $word } 这样的次数。要限制次数，请改用 expect 并给出范围，例如 x0-1。

# Rulings
succeeded = { $tool } 成功了 { $successes } 次。
never-sent = 没有发出过这样的 { $tool } 调用。
sent = { $tool } 已被禁止，却发出了 { $runs } 次。
too-many = { $tool } 发出了 { $runs } 次，而上限是 { $most } 次。
too-few = 预期 { $tool } 成功 { $least } 次，实际只有 { $successes } 次。
no-success = 没有一次符合条件的 { $tool } 调用成功。
success-unobserved = 未观测到 { $tool } 是否如预期那样成功，因此这条预期不通过。
sending-unobserved = 未观测到 { $tool } 是否被发出，因此这条预期不通过。
count-unobserved = 未观测到 { $tool } 一共发出了几次，因此这条预期不通过。

# What was seen instead
other-server = 调用 { $call } 的目标是服务器 { $server }。
other-tool = 调用 { $call } 以 { $tool } 的名义发出，参数或名称不符。
other-value = 调用 { $call } 的参数是 { $value }。
no-value = 调用 { $call } 没有参数 { $name }。
call-finding = 调用 { $call }：{ $finding }
call-repeated = 调用 { $call } 发出了 { $count } 次。
call-outcome = { $outcome ->
    [ok] 服务器报告调用 { $call } 成功。
    [failed] 调用 { $call } 失败了。
    [denied] 调用 { $call } 被拒绝了。
    [cancelled] 调用 { $call } 被取消了。
    [pending] 调用 { $call } 尚未结束。
    *[unobserved] 没有监听看到调用 { $call } 的结果。
    }

# What no tap could see
unreadable = 有一份记录无法读取，这次调用可能就在其中。
no-server = 没有监听任何 MCP 服务器。请在 stdio 服务器的命令前加上“didcall tap --”，或通过 didcall 的代理访问 HTTP 服务器。
server-untapped = 没有监听到名为 { $server } 的服务器。已监听的有 { $servers }。
unlisted = { $servers } 没有列出 { $tool }：可能是名字写错了，也可能是它的服务器没有被监听。
no-argument = { $tool } 没有参数 { $name }。
no-such-value = { $tool } 的 schema 不允许 { $name } 取值 { $value }。
gap = { $tap } 的记录有缺口，其间可能有调用经过。
excerpt = { $tap } 的记录是为报告节选的，可能缺少一些调用。
broke-off = { $tap } 的记录中断了：监听被强行终止，或无法继续写入。请让程序在退出前关闭 MCP 客户端。
