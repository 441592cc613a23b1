# What a piece of evidence is.
bridge-request = the bridge's HTTP request
command = the server's command
echo = the host's copy of the call
host-hung-up = the host hung up
host-output = the host wrote
http-request = the host's HTTP request
http-response = the HTTP response
instructions = the server's instructions
listed-tools = the server listed
log = the server's log
loss = the capture
model-call = the model called
model-error = the provider answered
model-text = the model wrote
offered-tools = the host offered
own-request = didcall's request
gave-up = the limit at which didcall gave up
process-end = the server's process ended
server-output = the server wrote
server-reply = the server answered
server-request = the host sent
stream-cut = the stream was cut
stream-ended = the stream ended
system-prompt = the system prompt
told = the host told the model
unreachable = no connection was made

# How a process ended.
exit-signal = signal { $signal }
exit-status = status { $code }

sealed-words = { $words }
sealed-fix = { $fix }
