port-on-stdio = stdio 方式不使用端口。请去掉 --port，或改用 --transport http。
no-session-on-stdio = stdio 没有会话可丢失。请加上 --transport http 或 --transport sse。
busy-port = { $address } 已被占用，可能是该服务器的 didcall proxy。请先停止它，或用 --port 另选端口。
