imported = 已导入 { $file }（{ $format }）：{ $names }
grown = 已导入 { $file }（{ $format }）中新增的内容：{ $names }
known = { $file }（{ $format }）的内容之前已全部导入：{ $names }
next = 查看结论：
