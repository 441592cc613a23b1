unknown-extension = 从文件名 { $file } 看不出要写哪种格式。网页请用 .html，贴到 issue 里的文本请用 .md，记录请用 .didcall。
wrote = 已写入 { $file }（{ $size }）：{ $calls } 次调用，{ $findings } 项发现。
masked = 已遮盖：
masked-kind = { $count } × { $kind }
none-masked = 没有发现需要遮盖的机密。
with-content = 其中包含记录到的内容，而机密只能靠名称或格式来识别。发送前请先检查一遍，或加上 --no-content。
without-content = 其中没有提示词、参数、结果和日志，但有工具、服务器和模型的名称。
