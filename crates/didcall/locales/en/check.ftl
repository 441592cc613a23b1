nothing-configured = No host's config has a server. Give a URL, or a command after --.
needs-one-server = --header, --origin and --transport are for one server. Name it, or give its URL.

saved = Saved the tools of { $count ->
    [one] 1 server
   *[other] { $count } servers
  } in { $file }.
nothing-saved = No server listed its tools, so { $file } was left as it is.
