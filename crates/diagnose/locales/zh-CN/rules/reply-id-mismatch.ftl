title = 回复的 id 不对
about = 回复的 id 必须与请求的 id 在类型和取值上都相同。这里返回的是另一种类型、null 或某个常量，宿主会一直等待一个其实已经送达的回复。若宿主能够容忍，则只给出警告。
remedy = 把请求的 id 原样复制到回复里。
message = { $server } 回复 { $subject } 时用的 id 是 { $got } 而不是 { $asked }，宿主无法把它与请求对应起来。
message-type = { $server } 回复 { $subject } 时用的 id 是 { $got } 而不是 { $asked }。字符串和数字是不同的 id，宿主无法把它与请求对应起来。
fix = 在服务器中把请求的 id 原样复制到回复里，不论它是什么类型。请求已经被处理，重试之前请先确认。
