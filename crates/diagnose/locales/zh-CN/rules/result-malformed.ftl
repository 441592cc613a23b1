title = 结果格式有误
about = 工具的结果必须带有 content 数组，其中每个块的类型都是已知的，文本块的 text 必须是字符串。否则即使工具已经运行，宿主也会拒收，或者什么都不传给模型。
remedy = 返回由合法的块组成的 content 数组。
message = { $tool } 已经运行，但{ $flaw ->
        [no-content] 结果里没有 content
        [no-array] 结果的 content 不是数组
        [no-type] 结果的第 { $block } 个块没有已知的类型
       *[no-text] 结果第 { $block } 个块的 text 不是字符串
    }，宿主会拒收或什么都不传给模型。
fix = 让 { $tool } 返回 {"{"}"content": [{"{"}"type": "text", "text": "…"{"}]}"}，数据要先转成字符串。工具已经运行，不要直接重试。
