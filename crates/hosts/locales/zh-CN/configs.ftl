unreadable = 无法读取 { $file }：{ $error }
too-large = { $file } 超过 { $megabytes } MB，不像是配置文件。
not-utf8 = { $file } 第 { $line } 行：不是宿主所需的 UTF-8 编码。如果是 UTF-16 或 GBK，请另存为 UTF-8。
syntax = { $file } 第 { $line } 行：{ $cause }
