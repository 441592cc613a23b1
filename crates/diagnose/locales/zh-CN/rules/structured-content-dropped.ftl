title = 结构化内容被丢弃
about = 结果的数据在 structuredContent 里，content 是空的，而这些数据都没有到达模型。MCP 没有规定宿主必须传递哪一个，所以服务器应当两者都填。若旁边带有简短摘要，则只作为提示。
remedy = 宿主：content 里没有数据时传递 structuredContent。服务器：同时把它以 JSON 文本块的形式返回。
message = { $tool } 返回了 { $bytes } 字节的 structuredContent 且没有文本，宿主一点也没有交给模型。
message-summary = { $tool } 返回了 { $bytes } 字节的 structuredContent，宿主只把旁边的简短文字交给了模型。
fix = 让 { $tool } 同时在文本块里返回这段 JSON，或让宿主把 structuredContent 传给模型。
