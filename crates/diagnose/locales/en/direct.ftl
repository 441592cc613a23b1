standing-in = With didcall standing in for the host: { $message }
fix = { $fix }
not-on-path = { $server } never started: { $command } is not on the PATH ({ $path }).
fix-install = Install { $command }, or give its absolute path.
pinned-too-new = { $server } refused server/discover, so it does not speak the revision that you pinned.
fix-unpin = Leave out --revision, or pin 2025-11-25 or an older one.
