title = A listed tool was called but not offered under that name
about = The model called a tool that a server lists, having learnt of it from instructions or earlier turns, and the host refused. Either the host left the tool out of what it offers, or the model used the server's name without the host's prefix.
remedy = Enable the tool in the host, or make the prompt use the name under which it is offered.
message = { $server } lists { $tool }, but the host left it out of the tools that it offered, and refused the model's call to it.
fix = Look in the host for a switch, an allow-list, or a trust or approval setting that hides { $tool }. Some hosts also drop a tool whose name is that of a built-in one.
message-prefix = { $model } called { $name }, but the host offers that tool as { $offered } and refused the call.
fix-prefix = Write { $offered } where your prompt names the tool, or have the host accept a bare name that only one server lists.
