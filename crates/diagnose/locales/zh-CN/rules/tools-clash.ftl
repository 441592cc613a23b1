title = 两个服务器的工具重名
about = didcall check 会比较同一宿主配置里的各个服务器。已知该宿主会给其中两个工具起同一个名称时，给出警告。工具只是同名时只作为提示，因为多数宿主会在前面加上服务器名。
remedy = 给服务器起简短且不同的名称，或者停用其中一个工具。
message = { $host } 给 { $server } 的 { $tool } 和 { $other } 的 { $theirs } 起了同一个名称，模型只能用到其中一个。
message-same = { $other } 和 { $server } 都列出了 { $tools }。模型可能选错，不加前缀的宿主则只会保留一个。
fix = 在 { $host } 的配置里给 { $server } 或 { $other } 换一个简短的名称。
fix-same = 如果调用发到了错误的服务器，就在其中一个上停用这些工具。
