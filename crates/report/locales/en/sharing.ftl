left-out = [left out]

masked-name = the value of { $name }
masked-key = API key or token
masked-url-password = password in a URL
masked-scheme = Bearer or Basic credential
masked-private-key = private key
