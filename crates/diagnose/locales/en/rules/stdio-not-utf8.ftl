title = The server does not use UTF-8
about = A message from the server is not valid UTF-8, or a call failed with a codec error. On Windows, Python uses the system's code page for pipes and files unless told otherwise.
remedy = Make the server read and write UTF-8.
message = { $server } wrote a message that is not UTF-8. Hosts garble its text or refuse it.
message-codec = { $tool } failed because { $server } uses the system's code page in place of UTF-8: { $error }
fix = Add PYTHONUTF8=1 to this server's env in the host's config. For Java use -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8.
