title = 宿主没有把工具名还原
about = 宿主会给工具名加前缀，或替换服务商不接受的字符。这个宿主把改过的名称直接发给了服务器，而服务器只认自己的名称。
remedy = 维护一张从提供给模型的名称到服务器及原始名称的对照表，在 tools/call 中发送原始名称。
message = 宿主发送的 { $sent } 还带着前缀。{ $server } 列出的名称是 { $tool }，因此拒绝了调用。
    .own = didcall 发送的 { $sent } 还带着前缀。{ $server } 列出的名称是 { $tool }，因此拒绝了调用。
message-respelled = 宿主发送的是 { $sent }，但 { $server } 把该工具写作 { $tool }，因此拒绝了调用。
    .own = didcall 发送的是 { $sent }，但 { $server } 把该工具写作 { $tool }，因此拒绝了调用。
fix = 在宿主中用对照表查找模型给出的名称，并在 tools/call 中原样使用 { $tool }。
