disabled = { $variable } 关闭了导出，因此不会发送任何内容。
no-endpoint = 请用 --endpoint URL 指定采集器，或设置 OTEL_EXPORTER_OTLP_ENDPOINT。
bad-url = { $variable } 必须是 HTTP 或 HTTPS 地址，例如 http://localhost:4318。
bad-pairs = { $variable } 的格式应为 name=value,name=value，特殊字符需用百分号编码。
bad-number = { $variable } 必须是整数。
bad-choice = { $variable } 只能是以下之一：{ $choices }。
no-grpc = { $variable } 要求使用 gRPC，但 didcall 不支持。请改为 http/protobuf，并使用采集器的 HTTP 端口（通常是 4318）。

cannot-send = 无法发出请求：{ $error }
too-slow = { $time } 内没有收到应答。可用 OTEL_EXPORTER_OTLP_TIMEOUT 延长等待时间。
too-large = 采集器认为内容过大。
status = 采集器返回了 HTTP { $status }。{ $message }
status-unauthorized = 采集器返回了 HTTP { $status }。请检查 OTEL_EXPORTER_OTLP_HEADERS 中的密钥；若设置了 OTEL_EXPORTER_OTLP_ENDPOINT，密钥只会发往该主机。{ $message }
status-misplaced = 采集器返回了 HTTP { $status }。请检查地址，路径通常以 /v1/traces 结尾。
status-unreadable = 采集器返回了 HTTP { $status }。请尝试更改 OTEL_EXPORTER_OTLP_PROTOCOL 或 OTEL_EXPORTER_OTLP_COMPRESSION。
web-page = 返回的是网页，说明这不是 OTLP 端点。请检查端口和路径。
see-above = 原因见上文。

span-dropped = 采集器接收其他 span，却拒收 { $id }（{ $name }），因此跳过它。{ $reason }
partly-accepted = 采集器丢弃了这一批中的 { $count } 个 span。{ $message }
sent = 已向 { $endpoint } 发送 { $total } 个 span。
not-all-sent = 共 { $total } 个 span，{ $endpoint } 未收下其中 { $count } 个。{ $reason }
unsettled = 有 { $count } 个 span 的结论仍可能改变，暂未发送。请稍后再导出，或使用 --follow。

following = 每个调用的结论确定后，将发送到 { $endpoint }。
standing-by = 另一个 didcall 正在把这个存储发送到 { $endpoint }。它停止后，由本进程接手。
holding = 发往 { $endpoint } 的 span 正在等待，稍后会重发。{ $reason }
recovered = { $endpoint } 已恢复接收 span。
store-unusable = 无法跟踪存储 { $store }：{ $error }
cursor-unreadable = 无法读取 { $path }，之前发过的 span 将重新发送：{ $error }
cursor-unsaved = 无法写入 { $path }，重启后会重复发送部分 span：{ $error }
