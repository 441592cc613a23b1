title = The routing headers do not match the body
about = In MCP 2026-07-28 each POST repeats its version, method, name and marked arguments in headers. The server answered -32020 because one is missing or differs from the body.
remedy = Derive these headers from the body, in bridges too, and let gateways pass them on.
message = { $server } refused the request because its routing headers do not match its body. { $error }
fix = Send MCP-Protocol-Version, Mcp-Method, Mcp-Name and each Mcp-Param- header with the body's values. If the evidence shows them right, a gateway on the way drops them.
