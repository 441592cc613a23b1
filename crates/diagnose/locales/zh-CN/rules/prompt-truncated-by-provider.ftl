title = 服务商截断了提示词
about = 请求被接受了，但服务商统计的输入 token 数正好停在一个常见的上下文大小上，而请求的文本明显更长。Ollama 等本地服务会悄悄丢弃超出的部分，工具定义常常也在其中。
remedy = 调大上下文窗口，或减少提供的工具。
message = 请求至少有 { $estimate } 个 token，{ $model } 却只读了 { $counted } 个，说明它的上下文窗口是 { $window }，其余部分被丢弃了。
fix = 调大上下文窗口（Ollama：num_ctx 或 OLLAMA_CONTEXT_LENGTH；llama.cpp：-c），或减少提供的工具。
