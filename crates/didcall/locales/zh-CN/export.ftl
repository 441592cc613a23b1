no-format = 请用 --format 指定格式，或用 -o 给出以 .xml、.sarif、.har 或 .jsonl 结尾的文件名。
har-is-content = HAR 文件就是流量本身，不能与 --no-content 一起使用。
only-otlp-is-sent = --endpoint 和 --follow 只能与 --format otlp 一起使用。
