hosts = Hosts
attached = { $server } is attached
attached-to = { $server } is attached, and records to { $store }
program-missing = { $server } cannot start, because { $program } is gone. Run didcall attach or didcall detach.
unattached = not attached: { $servers }
no-configs = No host's config lists an MCP server.
none-attached = Nothing is attached. To record these servers: { $command }
live = Live taps
since = pid { $pid }, since { $time }
none-live = None. An attached server's tap runs while its host does.
wires = Wires seen
model = model
mcp = MCP
last = last at { $time }
last-imported = last at { $time }, from an import
model-unseen = not yet. To see it: { $command }
mcp-unseen = not yet. To see it, have the host run: { $command }
store = Store
size = { $count } { $count ->
        [one] capture
       *[other] captures
    }, { $size }
