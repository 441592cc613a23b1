title = 服务商的流不符合它自己的格式
about = 服务商给不同的调用用了同一个 index 或没有给 index、中途更换了 index、重复发送了参数，或者宣告了一个始终没有出现的调用。若宿主仍然得到了正确的调用，则不报告。
remedy = 升级推理服务或网关，或者关闭流式输出、并行调用。
message = { $model } 的流{ $flaw ->
        [index-shared] 给不同的调用用了同一个 index
        [index-missing] 没有给调用标注 index
        [index-changed] 中途更换了调用的 index
       *[arguments-repeated] 把调用的参数发送了两遍
    }，宿主因此拼错了 { $tool }。
message-announced = { $model } 的回复宣告有调用（{ $reason }），实际却没有。是服务商的解析器把它弄丢了。
fix = 升级推理服务或网关。在此之前，可关闭流式输出，或把 parallel_tool_calls 设为 false。
