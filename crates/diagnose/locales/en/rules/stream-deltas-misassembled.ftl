title = The host put a streamed call together wrongly
about = The model streamed a whole call, but the copy that the host sent back in its next request lacks fragments, joins two calls, or has its name doubled or erased, and the call then failed. A host that shortens its copy of a call that went well is fine.
remedy = Collect fragments by their index. Set the id and the name once, append only to the arguments, keep a partial line between reads, and parse when the stream has ended.
message = The model streamed { $tool } whole, in { $fragments } fragments, but the host put its arguments together as { $held }
fix = In the host's stream handling, append each arguments fragment to the call with the same index, keep a partial line between reads, and parse the JSON only when the stream has ended.
message-name = The model called { $tool }, but the host appended the name of each fragment and got { $held }
message-nameless = The model called { $tool }, but the host took the name from a fragment that had none.
fix-name = In the host's stream handling, set a call's id and name from the first fragment that has them, and never append to them or overwrite them.
