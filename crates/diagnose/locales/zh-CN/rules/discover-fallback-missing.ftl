title = 宿主没有回退到握手
about = 使用 MCP 2026-07-28 的宿主会先发送 server/discover。较旧的服务器会拒绝它，宿主随后应当改发 initialize，而这个宿主直接放弃了。
remedy = 升级宿主的 SDK，或在宿主中把该服务器设为较旧的协议版本。
message = { $server } 还不支持 server/discover，因此拒绝了它。宿主没有改试 initialize 就放弃了。
    .own = { $server } 拒绝了 server/discover，说明它不支持你指定的协议版本。
fix = 升级宿主的 MCP SDK，使它遇到任何错误都回退到 initialize；或在宿主中把该服务器固定为 2025-11-25。升级服务器的 SDK 也可以。
    .own = 去掉 --revision，或指定 2025-11-25 及更早的版本。
