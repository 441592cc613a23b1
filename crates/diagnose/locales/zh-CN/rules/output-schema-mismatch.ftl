title = 结果不符合工具的输出 schema
about = 工具声明了 outputSchema，结果里却没有 structuredContent，或者它不符合该 schema。官方客户端会因此抛出异常，于是调用在线路上成功，却死在宿主里。工具已经运行。若这个宿主仍然接受了结果，则只给出警告。
remedy = 返回 schema 所描述的内容，或者修正、删除该 schema。
message = { $tool } 已经运行，但结果不符合它自己的 outputSchema，宿主会拒收：{ $problem }
message-absent = { $tool } 已经运行，它声明了 outputSchema，结果里却没有 structuredContent，宿主会拒收。
message-caught = { $tool } 已经运行，但结果不符合它自己的 outputSchema，{ $server } 改为返回了错误：{ $problem }
fix = 让 { $tool } 返回 outputSchema 所描述的内容，或修正该 schema（例如允许 null）。工具已经运行，不要直接重试。
