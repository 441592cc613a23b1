title = The host did not fall back to the handshake
about = A host that speaks MCP 2026-07-28 opens with server/discover. An older server refuses that, and the host should then send initialize. This one gave up.
remedy = Upgrade the host's SDK, or set this server to an older revision in the host.
message = { $server } is older than server/discover and refused it. The host gave up instead of trying initialize.
    .own = { $server } refused server/discover, so it does not speak the revision that you pinned.
fix = Upgrade the host's MCP SDK so that it falls back to initialize on any error, or pin this server to 2025-11-25 in the host. Upgrading the server's SDK works too.
    .own = Leave out --revision, or pin 2025-11-25 or an older one.
