no-format = Say what to write with --format, or give -o a file whose name ends in .xml, .sarif, .har or .jsonl.
har-is-content = A HAR file is the traffic itself, so it cannot be written with --no-content.
only-otlp-is-sent = --endpoint and --follow work only with --format otlp.
