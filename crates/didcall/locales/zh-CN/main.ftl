no-home = 找不到用于保存记录的主目录。请用 --store DIR 指定一个目录。
store-unreadable = 无法读取记录目录 { $store }：{ $error }
store-empty = { $store } 中还没有任何记录。
cannot-write = 无法写出结果：{ $error }
