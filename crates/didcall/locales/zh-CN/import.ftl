next = 查看结论：
