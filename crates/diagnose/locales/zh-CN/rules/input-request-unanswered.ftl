title = 宿主没有回答服务器的提问
about = 调用期间，服务器请求了 roots、sampling 或 elicitation，直到调用超时也没有得到回答。或者结果是 input_required，宿主却没有重发调用就继续了。正在等待用户回答的提问不算故障。
remedy = 对这类请求要么回答、要么拒绝，并且只声明宿主真正具备的能力。
message = { $tool } 超时了，因为 { $server } 向宿主请求了 { $method }，等了 { $waited } 也没有得到回答。
    .own = { $tool } 超时了，因为 { $server } 向 didcall 请求了 { $method }，等了 { $waited } 也没有得到回答。
fix = 让宿主回答或拒绝 { $method }，或者不再声明该能力。服务器应当先检查能力再提问。工具可能已经运行了一部分。
message-round = { $server } 对 { $tool } 的回复是 input_required{ $asks ->
        [0] {""}
       *[other] （{ $method }）
    }，宿主把它当成了最终结果，没有重发调用。
    .own = { $server } 对 { $tool } 的回复是 input_required{ $asks ->
        [0] {""}
       *[other] （{ $method }）
    }，didcall 把它当成了最终结果，没有重发调用。
fix-round = 升级宿主的 MCP SDK，或让它带上 inputResponses 和 requestState 重发调用。在此之前，可把该服务器固定为 2025-11-25。
