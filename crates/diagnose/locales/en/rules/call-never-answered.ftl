title = The call has not been answered
about = The connection is alive, but a call has had no reply and no progress for ten minutes, and the server is not waiting for the user. A task that the host polls is left alone.
remedy = Put time limits on the tool's I/O, and do not let child processes inherit the server's stdin.
message = { $tool } on { $server } has had no reply and no progress for { $minutes } minutes. It may still act.
fix = Look for where { $tool } waits without a limit. On stdio, a child process that inherits stdin hangs this way: start it with stdin closed (stdin=DEVNULL). Check whether the action happened before trying again.
