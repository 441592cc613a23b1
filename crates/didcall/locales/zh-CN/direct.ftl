interrupted = 已中断。进行中的调用已被取消，但它可能已经运行。
tool-failed = 工具报告了错误。

not-a-pair = “{ $word }”不是 key=value 的形式。要指定服务器，请用 --server。
not-an-object = 参数不是 JSON 对象：{ $error }
file-unreadable = 无法读取 { $file }：{ $error }。如果值本身以 @ 开头，请写成 @@。
file-too-large = { $file } 超过了 { $megabytes } MiB。

server-asks = { $server } 询问：{ $message }
will-answer = 是否回答？[y/N]
visit = 如果你信任这个地址，请打开并在那里完成操作。完成了吗？[y/N]
field = { $name }（{ $about }）：
nobody-to-ask = 没有终端，无法询问，已跳过这个问题。请用 --answer key=value 作答，或用 --yes 接受默认值。

read-only = 只读
destructive = 有破坏性
idempotent = 幂等
open-world = 访问外部系统
tokens = 约 { $tokens } token
more-parameters = ……还有更多，见 --json
resources = 资源
templates = 资源模板
prompts = 提示词
total = 共 { $count } 个工具，每次请求模型约占 { $tokens } token。
binary = [{ $kind }，{ $bytes } 字节；数据见 --json]
