title = The server writes other text to stdout
about = On stdio, stdout carries protocol messages and nothing else. A banner or a log line there is a warning, since some hosts skip it and others hang up. It is an error if the text shares a line with a message, which no host can then read.
remedy = Send logs, banners and the output of libraries and child processes to stderr.
message = { $server } wrote text to stdout that is no MCP message, which some hosts take as a fatal error: { $text }
message-hung-up = { $server } wrote text to stdout that is no MCP message, and the host then hung up: { $text }
    .own = { $server } wrote text to stdout that is no MCP message, and didcall then hung up: { $text }
message-glued = { $server } wrote text to stdout on the same line as a reply, so the host could not read that reply: { $text }
    .own = { $server } wrote text to stdout on the same line as a reply, so didcall could not read that reply: { $text }
message-call = { $tool } ran, but { $server } wrote text to stdout on the same line as the reply, so the host could not read it: { $text }
    .own = { $tool } ran, but { $server } wrote text to stdout on the same line as the reply, so didcall could not read it: { $text }
fix = Write that text to stderr. Only protocol messages may go to stdout.
fix-python = Write that text to stderr: print(…, file=sys.stderr), or logging. Capture the stdout of subprocesses too.
fix-node = Write that text to stderr: console.error in place of console.log. If npm or dotenv prints it, pass --silent or quiet: true.
