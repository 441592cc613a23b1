nothing-configured = No host's config has a server. Give a URL, or a command after --.
needs-one-server = --header, --origin and --transport are for one server. Name it, or give its URL.
interrupted = The check was interrupted.

baseline-unreadable = Cannot read { $file }: { $error }. To make a baseline, use --save-baseline.
not-a-baseline = { $file } is not a baseline that didcall saved, and was left as it is: { $error }
baseline-unwritable = Cannot save { $file }: { $error }
not-in-baseline = { $file } has nothing for { $name }. Add it with --save-baseline.
saved = Saved the tools of { $count ->
    [one] 1 server
   *[other] { $count } servers
  } in { $file }.
nothing-saved = No server listed its tools, so { $file } was left as it is.
