left-out = [已省略]

masked-name = { $name } 的值
masked-key = API 密钥或令牌
masked-url-password = URL 中的密码
masked-scheme = Bearer 或 Basic 凭据
masked-private-key = 私钥

sealed = 不含内容的分享文件里没有流量。其中的结论和修复建议是发送方给出的，未在本机核实。

label-call = 调用
label-rule = 规则
label-model = 模型
label-host = 宿主
label-server = 服务器
label-transport = 传输方式
whole-error = 完整的错误
lines-left-out = … 前面还有 { $count } 行
more-in-html = 另有 { $count } 项未显示，.html 报告中有全部内容。
made-by = 由 didcall { $version } 生成。机密已遮盖。
made-by-without-content = 由 didcall { $version } 生成，不含提示词、参数、结果和日志。
