no-home = 找不到用于保存记录的主目录。请用 --store DIR 指定一个目录。
