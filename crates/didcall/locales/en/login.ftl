logged-in = Logged in to { $url }.
logged-out = Logged out of { $url }.
not-logged-in = There is no login for { $url }.
not-remote = { $name } is started by a command, so it has no login. Such a server takes its keys from the environment.
unreadable = Cannot read the file with the secret, key or ID token: { $error }. Give the path of a UTF-8 file that holds it.
empty = { $file } is empty.
