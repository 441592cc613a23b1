# Checkpoints
connected = connected
prompt = prompt
offered = offered
emitted = emitted
assembled = assembled
resolved = resolved
sent = sent
received = received
answered = answered
reported = reported

# States and outcomes
passed = passed
failed = failed
unobserved = unobserved
not-reached = not reached
ok = ok
denied = denied
cancelled = cancelled
pending = pending

# Layers
model = model
host = host
protocol = protocol
server = server
tool = tool

# Severity and certainty
error = error
warning = warning
note = note
proven = proven
likely = likely

# Whether the tool ran
no = no, the tool's code did not run
maybe = maybe, so check for its effects before you repeat it
yes = yes, the tool's code ran
twice = more than once

# Transports
stdio = stdio
streamable-http = Streamable HTTP
legacy-sse = legacy SSE
