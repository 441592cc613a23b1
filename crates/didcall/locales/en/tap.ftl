no-command = Give the server's command after two dashes, as in: didcall tap -- python server.py
not-found = Cannot find the command "{ $program }". Hosts often start servers with a short PATH, so give its full path.
not-found-with-spaces = Cannot find the command "{ $program }". If that is a program and its arguments, pass each as a word of its own.
not-runnable = Cannot run "{ $program }": { $error }.
could-not-start = Cannot start: { $error }.
not-recording = Nothing is being recorded, because { $store } cannot be written: { $error }. Traffic passes all the same.
paused = Recording has paused, because { $store } cannot be written: { $error }. Traffic passes all the same.
