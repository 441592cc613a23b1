empty-prompt = The message after -p is empty.
nothing-to-repeat = --repeat needs a turn to play. Give a message with -p, or a recorded call with --from.
header-needs-one-server = --header needs exactly one server, so that its key goes to no other. Put the headers in a host's config instead.
name-the-servers = { $problem } Name the servers yourself, or give a command after --.
no-server-recorded = No server's traffic was recorded for that conversation.
on-record = The chat is on record: { $command }
faults-on-record = The chat has faults. To see them: { $command }

welcome = Write a message, or /help. Ctrl-C stops a reply or a call, and Ctrl-D leaves.
how-to-leave = To leave, press Ctrl-D or write /quit.
no-servers = No server is named, so the model has no tools. Give a name or a URL, or a command after --.
cleared = The conversation starts afresh.

may-it-run = Run { $tool } on { $server }? It is not marked read-only.
choices = y: once, a: always, n: no >
needs-yes = { $tool } is not marked read-only, so it is denied. To let it run, add --yes.
not-on-record = { $tool } is not on record
under-way = { $tool }: { $checkpoint }{ $progress ->
        [0] …
       *[other] … progress × { $progress }
    }
failed-at = { $tool } failed at "{ $checkpoint }" · call { $call }
outcome = { $tool }: { $outcome } · call { $call }

run-number = Run { $number }
picks = first in { $first }, succeeded in { $succeeded }
picks-unknown = no server has this tool
without-a-call = (no tool)
without-a-reply = (no reply, so the count stopped)
recorded-pick = The recorded call was to { $tool }.

help-servers = Show each server's state
help-tools = The same, with their tools
help-reconnect = Connect afresh to one server, or to all
help-off = Switch a server off
help-on = Switch it on again
help-add = Add a server
help-model = Go on with another model of this provider
help-continue = Ask the model again, after a failure or a stop
help-clear = Start the conversation afresh
help-quit = Leave
recorded-tool-lacking = No connected server has { $tool }, so the model cannot make the recorded call.
