title = 宿主丢失了工具 schema 的一部分
about = 提供给模型的 schema 缺少服务器要求的某个属性，调用因此失败。宿主在转换 schema 时容易丢掉嵌套属性和引用。宿主有意隐藏某个参数并自行填写，则不算故障。
remedy = 修复宿主的转换逻辑，或把 schema 展平并内联其中的引用。
message = { $server } 的 { $tool } 需要 { $field }，但宿主提供的 schema 里没有它，模型无从给出。
fix = 修复宿主的 schema 转换。在此之前，可把 { $tool } 的 schema 展平，并内联其中的 $ref。
