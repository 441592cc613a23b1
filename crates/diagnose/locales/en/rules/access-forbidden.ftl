title = Access was forbidden
about = The server answered 403 and no retry got through. The token may lack a scope, or a gateway or firewall may stand in the way.
remedy = Authorize again with the scope that is named, or get access from the gateway's owner.
message = { $server } answered 403 Forbidden. { $error }
message-scope = { $server } answered 403, because the token lacks the scope { $scope }.
fix = Give the account or token that the host uses access to this server and this tool.
fix-scope = Sign in again and ask for { $scope } as well. Refreshing the token does not add a scope.
fix-gateway = The answer is a web page, so it comes from a gateway or firewall. Have its owner let this client through.
