title = The host did not map the tool's name back
about = Hosts add a prefix to tool names, or replace characters that a provider refuses. This host then sent the changed name to the server, which knows only its own.
remedy = Keep a table from each offered name to its server and its listed name, and send the listed name in tools/call.
message = The host sent { $sent } with its prefix still on. { $server } lists that tool as { $tool }, and refused the call.
    .own = didcall sent { $sent } with its prefix still on. { $server } lists that tool as { $tool }, and refused the call.
message-respelled = The host sent { $sent }, but { $server } spells that tool { $tool }, and refused the call.
    .own = didcall sent { $sent }, but { $server } spells that tool { $tool }, and refused the call.
fix = In the host, look the model's name up in a table of offered tools, and put { $tool } in tools/call exactly as it was listed.
