title = 没有数据的流会被切断
about = didcall check --idle 让一个流保持打开，服务器或它前面的某一层在静默期间结束了它。同样久不发数据的慢调用很可能会丢失回复。可以续传的流只作为提示。
remedy = 发送 SSE 注释作为心跳，或者调高服务器前面那一层的空闲超时。
message = 来自 { $server } 的流在静默 { $silence } 后被切断。静默同样久的调用会丢失回复。
message-resumable = 来自 { $server } 的流在静默 { $silence } 后被结束，但可以续传。
fix = 让服务器以短于 { $silence } 的间隔发送 SSE 注释，或者调高代理或负载均衡器的空闲超时（nginx 中是 proxy_read_timeout）。
