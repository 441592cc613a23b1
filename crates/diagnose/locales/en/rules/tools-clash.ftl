title = Tools of two servers go by one name
about = didcall check compares the servers in each host's config. It warns where that host is known to give two of their tools one name. Tools that merely share a name are a note, since most hosts put the server's name in front.
remedy = Give the servers short names that differ, or turn one of the tools off.
message = { $host } gives { $tool } on { $server } the same name as { $theirs } on { $other }, so the model can reach only one of them.
message-same = { $other } and { $server } both list { $tools }. The model may pick the wrong one, and a host that adds no prefix keeps only one.
fix = Rename { $server } or { $other } in the config of { $host }, to something short.
fix-same = If calls go to the wrong server, turn these tools off on one of the two.
