title = 参数不符合工具的 schema
about = 参数缺少必填字段，或者类型、取值不对，宿主或服务器因此拒绝了它们。只有 MCP 一侧的记录时，无法确定是模型还是宿主写的。服务器能够容忍的小偏差不会报告。
remedy = 把校验错误回传给模型。让 schema 保持扁平，并描述每个字段。
message = { $model } 调用 { $tool } 时给出的参数不符合其 schema：{ $problem }
message-sent = 调用 { $tool } 的参数不符合其 schema：{ $problem }
fix = 让宿主把这个错误交给模型，以便重试。如果反复出现，请在 { $tool } 的 schema 中把该字段描述得更清楚，或开启严格模式的工具调用。
