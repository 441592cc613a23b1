standing-in = With didcall standing in for the host: { $message }
fix = { $fix }
not-on-path = { $server } never started: { $command } is not on the PATH ({ $path }).
fix-install = Install { $command }, or give its absolute path.
