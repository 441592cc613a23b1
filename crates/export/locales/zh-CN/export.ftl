no-http = 没有记录到 HTTP 流量，所以 HAR 文件是空的。要分享 stdio 流量，请用：didcall report -o FILE.didcall
stdio-left-out = HAR 文件只能容纳 HTTP，所以其中没有 stdio 服务器（{ $servers }）。要同时分享两者，请用：didcall report -o FILE.didcall
rule-about = 一次运行应当调用或不得调用的工具。
