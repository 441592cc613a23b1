title = The call went to the wrong server
about = The model called one server's tool, and the host sent the call to another. Hosts that look a tool up by its bare name do this when two servers list the same one.
remedy = Route by server and tool together, never by the bare name.
message = The model called { $name }, which is { $tool } on { $right }, but the host sent the call to { $server }.
fix = In the host, keep a table from each offered name to its server and tool, and route by that.
fix-ran = Check what { $tool } did on { $server }. In the host, keep a table from each offered name to its server and tool, and route by that.
