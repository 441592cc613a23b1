refused = 被拒绝
lost = 丢失
risky = 可能被拒绝
altered = 被改写

name-characters = 名称含有不允许的字符
name-start = 名称不以字母或 _ 开头
name-length = 名称超过 { $most } 个字符
tool-count = 工具超过 { $most } 个
root-keyword = schema 的顶层有 { $example }
keyword = { $example } 等关键字
parameter-name = 参数名“{ $example }”不合规
array-without-items = “{ $example }”中的数组没有 items
beside-reference = $ref 旁边还有 { $example }
recursive = schema 是递归的
renamed = 被改名，例如 { $example }
prefixed-length = 变成 { $example } 后超过 { $most } 个字符
merged = 它与 { $example } 得到同一个名称

fix-name = 工具名只用 ASCII 字母、数字、_ 和 -，并且要远少于 64 个字符，因为宿主还会加前缀。有些宿主会修正名称，但很多会原样传递。
fix-count = 减少工具：合并一部分，或者让用户只启用需要的分组。
fix-root = 让顶层是一个普通的 object。把多选一的结构移到某个属性里，或者在工具的代码中检查。
fix-schema = 用基本类型把 schema 展开来写。
fix-parameter = 给参数改名，只用 ASCII 字母、数字、_、. 和 -，最多 64 个。
fix-items = 给数组加上 items，空的 schema 也可以。
fix-merged = 把两个名称改短，并让它们在字母或数字上有区别。
