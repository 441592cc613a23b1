conversations = Conversations
new = New conversation
untitled = No message yet
too-many = { $count } conversations are open. Close one first.
closed = This conversation is closed. Its calls are still under Calls.

## Beginning

provider = Provider
key-set = { $provider } · key set
key-unset = { $provider } · no key
provider-unknown = Choose a provider from the list. For another address, start didcall ui with --base-url.
no-offers = No server was found. Add one to a host's config, or put a tap on it.
server-lacking = The recorded conversation also had { $server }, which no host's config has. The model will lack its tools.
system-about = Leave it empty for didcall's own. The servers' instructions follow either.
description = Another description of the tool
description-about = Leave it empty to offer the server's own.
begin = Start the conversation
go-on = Ask the model again
begin-about = This starts the servers that you chose. You are asked before any tool that is not marked read-only. Keys come from the environment of didcall ui, and never reach this page.
resumed = The earlier messages go to the model too. The conversation is picked up just before this call:

## Settings

settings = Settings
use-model = Use this model
no-tools = None, so the model has no tools.
another-server = Another server
add = Add
reconnect = Reconnect
again = Start over
again-about = Clears what was said here, and asks the model again
close = Close
close-about = Ends the conversation and stops its servers

## Talking

message = Message
typing = Enter sends, Shift+Enter breaks the line, Esc stops.
send = Send
stop = Stop
working = Working…
asking = A call is waiting for your approval.
reasoning = Reasoning
awaiting = waiting for you
progress = { $count ->
    [one] 1 report of progress
   *[other] { $count } reports of progress
}
exact = Part of this is masked or cut. Show exactly what would be sent
once = Allow once
always = Always allow
always-about = This tool of this server, until the conversation is closed
deny = Deny
