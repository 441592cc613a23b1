cannot-pack = 无法生成要分享的记录：{ $error }
too-many = 这个结论涉及 { $count } 份记录，而一个分享文件最多容纳 { $most } 份。请指定一次调用，或用 --since、--server 缩小范围。
neighbours = 其中还包含得出这个结论所需的另外 { $count } 次调用。
differs = 在别处打开时，它得出的结论与这里不同，可能是因为故障就在被遮盖的值里。请同时附上 .md 或 .html 报告。
sealed = 其中只有结论，没有流量，因此无法重新判定或重放。
