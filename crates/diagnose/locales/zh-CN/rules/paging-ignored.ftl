title = 宿主忽略了工具列表的其余部分
about = tools/list 的结果带有 nextCursor，宿主却从未发送它，就直接去请求模型或调用工具了。后面几页的工具对模型来说并不存在。
remedy = 持续翻页，直到不再返回 cursor。宿主改好之前，可以让服务器只用一页返回。
message = { $server } 的工具不止第一页的 { $count } 个，但宿主从未请求下一页（cursor { $cursor }）。
    .own = { $server } 的工具不止第一页的 { $count } 个，但 didcall 从未请求下一页（cursor { $cursor }）。
fix = 在宿主中用每个 nextCursor 重复 tools/list，直到不再返回为止。在此之前，可以让服务器在一页里返回全部工具。
