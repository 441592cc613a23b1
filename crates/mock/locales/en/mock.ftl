nothing-recorded = No server's tools have been recorded yet, so there is nothing to mock. Use the server once through didcall tap or didcall proxy.
never-listed = No capture holds the real tool list of { $server }. Let a host connect to it through a tap, and try again.
no-such-server = No server named { $server } was recorded. Choose one of: { $servers }
which-server = Name the server to mock: { $servers }
no-such-tool = The server has no tool named { $tool }. Choose one of: { $tools }
serving = Standing in for { $server } with { $tools ->
        [one] 1 tool
       *[other] { $tools } tools
    } and { $answers ->
        [one] 1 recorded answer
       *[other] { $answers } recorded answers
    }. No tool will really run.
striking = Staging --fault { $fault } on { $tool }.
other-arguments = { $tool } was never recorded with these arguments, so it gets the answer to other ones.
staged-error = Error: { $tool } failed, and nothing was done. (staged by didcall mock)
no-answer = Error: didcall mock has no recorded answer for { $tool }, and nothing was done.
