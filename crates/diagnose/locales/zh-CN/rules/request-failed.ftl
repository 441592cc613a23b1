title = 资源或提示词获取失败
about = 服务器对 resources/read 或 prompts/get 返回了错误，之后对同一对象的请求也没有成功。完全不提供资源或提示词的服务器可以拒绝这些方法。
remedy = 对照服务器自己的列表检查 URI 或名称，并根据错误处理。
message = 在 { $server } 上对 { $subject } 的 { $method } 失败了{ $others ->
        [0] {""}
       *[other] ，另有 { $others } 个也失败了
    }：{ $error }
fix = 对照服务器列出的内容检查 { $subject } 及其所需的参数。如果都没错，问题就在服务器的处理函数里。
