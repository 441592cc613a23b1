title = 没有告诉模型调用失败了
about = 服务器返回了错误，而模型得到的结果既不像失败，也不包含错误的文字。若文字传到了，只是没有设置 API 的错误标记，则给出警告。
remedy = 把失败如实传递：把错误文字交给模型，API 有错误标记时一并设置。
message = { $tool } 失败了（“{ $error }”），模型得到的却只是：{ $told }
fix = 在宿主中检查 isError 和 JSON-RPC 错误，并把错误文字交给模型。
message-flag = 宿主把 { $tool } 的错误传给了模型，但没有把它标记为错误。
fix-flag = 结果带有 isError 时，请在工具结果上设置 is_error（Gemini：把文字放在 "error" 字段里）。
