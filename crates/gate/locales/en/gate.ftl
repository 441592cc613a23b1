# What was typed
did-you-mean = { $problem } Did you mean { $nearest }?
bad-severity = There is no severity "{ $typed }" to fail on. Choose error, warning, note or never.
no-tool = "{ $text }" does not begin with one tool's name. Write each expectation by itself, as in "notes/publish x1 account_id=main".
bad-word = In "{ $text }", "{ $word }" is out of place. After the tool come one count (x1, x2+ or x1-3) and arguments as name=value, with quotes around a value that has spaces.
unclear-value = In "{ $text }", the value of { $word } is unclear. Write name=value with one = and no comma after it, or put the whole value in quotes.
forbidden-count = "{ $text }" is forbidden, so it takes no count such as { $word }. To set a limit, expect it with a range such as x0-1.

# Rulings
succeeded = { $tool } { $successes ->
    [0] never succeeded, which the count allows
    [one] succeeded once
    *[other] succeeded { $successes } times
    }.
never-sent = No such call to { $tool } was sent.
sent = { $tool } is forbidden, and was sent { $runs ->
    [one] once
    *[other] { $runs } times
    }.
too-many = { $tool } was sent { $runs ->
    [one] once
    *[other] { $runs } times
    }, and the limit is { $most }.
too-few = Only { $successes } of the { $least } expected calls to { $tool } succeeded.
no-success = No such call to { $tool } succeeded.
success-unobserved = Whether { $tool } succeeded as expected is unobserved, so the expectation fails.
sending-unobserved = Whether { $tool } was sent is unobserved, so the expectation fails.
count-unobserved = How often { $tool } was sent is unobserved, so the expectation fails.

# What was seen instead
other-server = Call { $call } was for the server { $server }.
other-tool = Call { $call } was sent as { $tool }, with arguments that do not fit or under another name.
other-value = Call { $call } had { $value }.
no-value = Call { $call } had no { $name }.
call-finding = Call { $call }: { $finding }
call-repeated = Call { $call } was sent { $count } times.
call-outcome = { $outcome ->
    [ok] The server reported success for call { $call }.
    [failed] Call { $call } failed.
    [denied] Call { $call } was denied.
    [cancelled] Call { $call } was cancelled.
    [pending] Call { $call } has not ended.
    *[unobserved] No tap saw what became of call { $call }.
    }

# What no tap could see
unreadable = A capture could not be read, and the call may be in it.
no-server = No MCP server was tapped. Put "didcall tap --" before a stdio server's command, or reach an HTTP server through didcall's proxy.
server-untapped = No tap saw a server named { $server }. The tapped ones are { $servers }.
unlisted = { $tool } is not listed by { $servers }, so it is misspelt or its server has no tap.
no-argument = { $tool } has no argument { $name }.
no-such-value = The schema of { $tool } does not allow { $value } for { $name }.
gap = The capture of { $tap } has a gap, and a call may have passed in it.
excerpt = The capture of { $tap } was cut down for a report, so calls may be missing.
broke-off = The capture of { $tap } breaks off: its tap was killed, or could write no more. Have the program close its MCP client before it ends.
