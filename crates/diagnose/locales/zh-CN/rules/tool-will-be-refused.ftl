title = 模型服务商会拒绝某个工具，或宿主会丢掉它
about = 已列出工具的名称、schema 或工具数量超出了已知的限制。服务商会因此拒绝整个请求，其他工具也一并失效。这是预测：在 didcall check 中是警告，在别处只是提示。
remedy = 名称要短而简单，每个 schema 的顶层用普通的 object，每个数组都写上 items。
message = 原样提供 { $server } 的 { $tools } 时，请求会被 { $who } 拒绝：{ $reason }。
message-lost = { $server } 的 { $tools } 在 { $who } 中会丢失：{ $reason }。
fix = { $remedy }
