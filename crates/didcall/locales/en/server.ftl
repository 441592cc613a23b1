no-server = Name a server: by its name in a host's config, by its URL, or as a command after --.
two-servers = Name just one server: a name, a URL, or a command after --.
only-for-urls = { $name } is a stdio server, and --header and --transport are for URLs.

go-on = Go on? [y/N]
cannot-ask = There is no terminal to ask at. If you agree to this, add --yes.
foreign-needs-terminal = Only you can agree to that, at a terminal; --yes does not. Or name the server yourself with --server NAME|URL, or with -- COMMAND.
declined = Nothing was run or sent.
