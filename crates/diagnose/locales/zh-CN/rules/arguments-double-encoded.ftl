title = 参数被当作 JSON 字符串发送
about = OpenAI 风格的 API 以 JSON 文本给出参数，而 MCP 需要对象本身。调用失败的原因是整个参数，或 schema 中类型为对象、数组的某个字段，以这种文本形式到达。从模型一侧可以看出是谁编码的。
remedy = 把参数文本解析一次再发送其值。在 schema 中给这类字段写明类型。
message = 宿主把 { $tool } 的参数当作 JSON 字符串而不是对象发送，{ $server } 拒绝了它。
    .own = didcall 把 { $tool } 的参数当作 JSON 字符串而不是对象发送，{ $server } 拒绝了它。
message-field = { $field } 到达 { $tool } 时是 JSON 字符串，而不是 schema 要求的对象或数组。
fix = 在宿主中解析模型的参数文本（JSON.parse 或 json.loads）后直接发送，不要再把其中任何部分转回文本。
fix-model = 是模型这样写的。请在 { $tool } 的 schema 中为 { $field } 直接写明 "type"，或让工具也能解析字符串。
