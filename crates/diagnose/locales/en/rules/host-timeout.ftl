title = The host gave up waiting
about = With the call still pending, the host cancelled it for a timeout, told the model of one, or dropped it after a round interval such as 5, 30 or 60 seconds. The tool usually goes on, and a late reply proves that it ran. A user who cancels is not a fault.
remedy = Raise the host's limit, ask for progress and reset the timer on it, or split the tool into one that starts the work and one that polls. Check before trying again.
message = The host timed out on { $tool } after { $waited }, while { $server } was still working. The tool may have run all the same.
message-late = The host timed out on { $tool } after { $waited }, but the tool did run: { $server } reported success after { $took }.
fix = Check whether the action happened before trying again. Raise the host's timeout for this server (TypeScript SDK: timeout; Agents SDK: client_session_timeout_seconds; Codex: tool_timeout_sec), or have { $tool } return at once and be polled.
fix-send-progress = Check whether the action happened before trying again. The host asked for progress and got none: have { $tool } send it, which resets many hosts' timers, or raise the host's timeout for this server.
fix-progress-ignored = Check whether the action happened before trying again. The server was sending progress: have the host reset its timer on that (TypeScript SDK: resetTimeoutOnProgress), or raise its timeout.
