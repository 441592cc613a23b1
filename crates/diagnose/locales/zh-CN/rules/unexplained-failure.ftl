title = 调用失败，且没有规则能解释
about = 线路上显示调用失败了，但其他规则都不认识这种失败方式。结论仍会给出检查点、最可能的层和原始错误。
remedy = 用 didcall show 查看这次调用的消息。如果你找到了原因，欢迎反馈，它可以成为一条新规则。
message = { $server } 上的 { $tool } 失败了，没有规则能解释原因：{ $error }
fix = 查看前后的消息：didcall show { $call }
