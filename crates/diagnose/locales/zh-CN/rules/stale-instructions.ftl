title = 服务器的 instructions 提到了未列出的工具
about = 服务器的 instructions 或某个工具的描述里提到了 tools/list 中没有的工具，通常是因为工具改过名。模型照着文字去调用，得到 “Method not found” 或 “Unknown tool”。在还没有同名调用失败之前，这只是预测：在 didcall check 中是警告，在别处只是提示。
remedy = 让文字使用 tools/list 中的名称，并加一个测试，确保文字里的每个名称都已列出。
message = { $server } 的 instructions 让模型使用 { $tool }，但服务器没有列出这个工具。
message-description = { $server } 上 { $described } 的描述让模型使用 { $tool }，但服务器没有列出这个工具。
fix = 把那段文字里的 { $tool } 改成 { $nearest }，或者用旧名称重新注册该工具。然后重新连接，因为宿主只读取一次这段文字。
fix-none-near = 把那段文字里的 { $tool } 改成已列出的工具（{ $tools }），或者注册这个工具。然后重新连接，因为宿主只读取一次这段文字。
