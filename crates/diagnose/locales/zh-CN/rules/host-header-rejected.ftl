title = 服务器拒绝了 Host 或 Origin 头
about = 官方 SDK 为防范 DNS 重绑定，只接受列表内的 Host 和 Origin，默认只有 localhost。通过域名、容器或网页访问时，服务器就会返回 421 或 403。
remedy = 把该主机或来源加入服务器的允许列表，不要关闭这项保护。
message = { $server } 返回 { $status }，因为它不接受 { $header }: { $value }
fix = 把 { $value } 加入服务器允许的主机或来源（Python SDK：TransportSecuritySettings；TypeScript SDK：allowedHosts 和 allowedOrigins）。不要关闭这项保护。
