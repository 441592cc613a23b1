title = 系统提示词在中途丢失
about = 让模型发起调用的那次请求带有系统提示词，而送回结果的请求没有。从头到尾都没有系统提示词的对话不算故障。
remedy = 每次请求都带上系统提示词，包括工具结果之后的那一次。
message = 宿主先给 { $model } 发了 { $characters } 个字符的系统提示词，却在带工具结果的请求里漏掉了它。
fix = 工具调用之后的请求要和第一次请求一样构造，带上系统提示词。
fix-stored = previous_response_id 不会沿用 instructions，请在每次请求中都发送。
