visit = Approve the login in your browser. If it does not open, go to:
back-to-terminal = didcall has the answer. Close this page and go back to the terminal.

needs-login = { $url } needs a login. Run `{ $command }` in a terminal, then try again.
needs-key-or-login = { $url } answered 401. If it takes an API key, check that header. If it uses OAuth, run `{ $command }` in a terminal, then try again.
login-ended = { $url } no longer accepts the login. Run `{ $command }` in a terminal, then try again.
needs-scope = { $url } needs more permission for this. Run `{ $command }` in a terminal, then try again.
scope-not-granted = { $url } wants more permission, although the login asked for all that it names ({ $scopes }). Check what this account may do.
too-many-logins = { $url } still refuses after several logins. Check that it accepts the tokens of its own authorization server.
no-login-needed = { $url } asks for no login, and names no authorization server. Check the URL.
not-revoked = The login to { $url } is gone from this machine, but { $issuer } did not confirm that it is revoked. Revoke it in your account there.

unreachable = The login needs { $url }. { $error }
cannot-save = Could not change the logins in { $folder }: { $error }
cannot-listen = Could not listen on port { $port } for the browser: { $error }. Choose another with --port.
browser-never-returned = The browser did not come back within { $time }. If it runs on another machine, choose a --port and forward it.

not-a-web-url = { $source } names an address that is no plain http(s) URL, so didcall stopped. The server's OAuth metadata needs fixing.
steers-to-plain-http = { $source } points to { $url }, which is not encrypted, so didcall stopped. The server's OAuth metadata must use https.
steers-inward = { $source } points to { $url }, on your own machine or network, so didcall stopped. The server's OAuth metadata must name its public address.
unencrypted = A login at { $url } would cross the network unencrypted. Use https.
resource-mismatch = { $url } asks for a token for { $resource }, which is another server, so didcall stopped. If you trust that one, use its URL.
no-issuer-metadata = The authorization server { $url } publishes no metadata. Check `authorization_servers` in the MCP server's settings.
issuer-mismatch = The metadata of { $url } belongs to { $issuer }, so didcall stopped. The server must name its issuer exactly.
no-pkce = { $issuer } does not list S256 in `code_challenge_methods_supported`, which MCP requires. Its metadata needs fixing.
no-browser-login = { $issuer } has no login for browsers. Use --client-credentials.
no-registration = { $issuer } does not let clients register themselves. Register one there, and pass its --client-id.
registration-refused = { $issuer } would not register didcall ({ $reason }). Register a client there and pass its --client-id. If the server takes an API key, use --header.
no-client = This kind of login needs a --client-id.
bad-key = The client's key is no P-256 or RSA key in PKCS #8 form. Convert it with `openssl pkcs8 -topk8 -nocrypt`.
wrong-iss = The browser came back with an answer that does not name { $issuer } as its `iss`, so didcall did not use it.
denied = { $issuer } did not approve the login: { $reason }
token-refused = { $issuer } gave no token ({ $reason }).
