no-provider = 没有选择模型，也没有设置任何服务商的密钥。请设置一个，例如 DEEPSEEK_API_KEY。要用本地模型，请加 --provider ollama，或 --base-url URL --model NAME。可选的服务商：{ $known }。
which-provider = 有多个服务商都设置了密钥。请用 --provider 指定一个：{ $known }。
unknown-provider = 没有名为“{ $name }”的服务商。请改用 --base-url，或从中选一个：{ $known }。
unknown-api = 没有名为“{ $name }”的 API。请从中选一个：{ $known }。
bad-url = base URL 必须以 http:// 或 https:// 开头并带有主机名，例如 http://127.0.0.1:8080/v1。
login-in-url = base URL 里带有用户名或密码。请去掉，并把密钥放进 { $variable }。
in-variable = { $variable } 无法使用。{ $words }
no-key = { $provider } 需要 API 密钥。请设置 { $variable }，然后重新启动 didcall。
odd-key = { $variable } 里有空格或密钥中不该出现的字符。请重新复制密钥。

no-model = 请用 --model 指定 { $provider } 的一个模型。{ $offer }
unknown-model = { $provider } 没有名为“{ $model }”的模型。{ $offer }
offers = { $count ->
        [0] 它目前没有任何模型，请先下载或开通一个。
       *[other] 它提供：{ $names }
    }
no-list = { $url } 没有列出它的模型。请用 --model 指定一个，并检查 base URL。

wants-key = { $provider } 要求提供 API 密钥（{ $error }）。请设置 { $variable }，然后重新启动 didcall。
key-refused = { $provider } 拒绝了 { $variable } 中的密钥（{ $error }）。请确认密钥仍然有效，且适用于 { $url } 和这个模型。
balance = { $provider } 的账号余额不足（{ $error }）。请充值，或换一个服务商。
rate = { $provider } 正在限流（{ $error }）。请稍后重试，或提高账号的限额。
rate-wait = { $provider } 正在限流（{ $error }）。请在 { $wait } 后重试，或提高账号的限额。
context = 对话超出了 { $model } 的上下文长度（{ $error }）。请新开一个对话，或关掉一些服务器。若是本地模型，请调大上下文长度。
no-tools = 按目前的部署方式，{ $model } 不能调用工具（{ $error }）。请换用支持工具的模型，或开启推理服务的工具解析器。
not-found = { $url } 找不到所请求的内容（{ $error }）。请检查模型名称、API，以及 base URL 末尾是否需要 /v1。
redirect = { $url } 重定向到了“{ $location }”。为了不让密钥发往别处，didcall 不跟随重定向。请改正 base URL。
provider-failed = { $provider } 出了故障（{ $error }）。请稍后重试，或换用其他模型。
refused = { $provider } 拒绝了请求（{ $error }）。请按其所指修改，或换用其他模型。
unreachable = 无法连接到 { $url }（{ $error }）。请检查网络。如果需要代理，请设置 HTTPS_PROXY。
not-running = 无法连接到 { $url }（{ $error }）。请启动模型的推理服务，或改正 base URL。
unreadable = { $url } 的应答不像是模型的回复（{ $error }）。请检查 base URL，并用 --api 指明它的 API。
silent = { $model } 已有 { $patience } 没有发来任何内容，didcall 断开了连接。请重试，或换用更快的模型。
cut = { $model } 的回复在结束前被切断，其中的调用都没有执行。请重试。如果反复出现，请检查途经的网关是否有超时。
malformed-call = { $model } 写出了 { $provider } 无法解析的调用（{ $error }）。什么都没有执行。请重试，或换用其他模型。
