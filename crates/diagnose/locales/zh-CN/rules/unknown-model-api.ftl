title = didcall 读不懂该模型 API
about = 有看起来像模型对话的请求经过了代理，但 didcall 没有对应 API 的解码器。它们已被转发并记录，但无法得知模型是否发起了调用。
remedy = 调试期间请使用服务商的 OpenAI 兼容端点。记录会保留，以后的版本也许能读懂。
message = { $server } 上有 { $count } 个发往 { $path } 的请求，didcall 读不懂这个模型 API。其中的调用都属于未观测。
fix = 把宿主切换到服务商的 Chat Completions、Responses、Anthropic 或 Gemini 端点，就能看到模型一侧。MCP 一侧照常分析。
