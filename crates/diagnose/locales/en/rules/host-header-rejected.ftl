title = The server rejected the Host or Origin header
about = The official SDKs guard against DNS rebinding by accepting only listed Host and Origin values, and by default only localhost. A server behind a domain name, a container or a web page then answers 421 or 403.
remedy = Add that host or origin to the server's allow-list, and leave the protection on.
message = { $server } answered { $status } because it does not accept { $header }: { $value }
fix = Add { $value } to the server's allowed hosts or origins (Python SDK: TransportSecuritySettings; TypeScript SDK: allowedHosts and allowedOrigins). Leave the protection on.
