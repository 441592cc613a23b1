no-server = Name a server: by its name in a host's config, by its URL, or as a command after --.
two-servers = Name just one server: a name, a URL, or a command after --.
only-for-urls = { $name } is a stdio server, and --header and --transport are for URLs.
no-machine = The hosts' configs cannot be found without a home folder and a working folder.

from-project = { $name } comes from { $file }, which anyone may have written. It would use:
go-on = Go on? [y/N]
cannot-ask = There is no terminal to ask at. If you agree to this, add --yes.
declined = Nothing was run or sent.
not-remembered = Your consent to { $name } could not be saved, so didcall will ask again: { $error }

not-recording = Cannot record in { $store }, so there will be no verdict: { $error }
could-not-start = Could not start: { $error }
