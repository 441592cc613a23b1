no-home = There is no home folder to keep captures in. Name a folder with --store DIR.
store-unreadable = Cannot read the store { $store }: { $error }
cannot-write = Cannot write the output: { $error }
store-empty =
    Nothing has been recorded in { $store } yet. Put a tap between your host and what it talks to:
    { "  " }{ $tap }
          as the host's command for a stdio server
    { "  " }{ $proxy }
          for an HTTP server or a model API; give the host the URL that it prints
    Then repeat the call, and ask again.
run-unknown = { $store } holds nothing of a run { $run }. Give the whole id from the last line of its verdict.
nothing-readable = No capture in { $store } could be read.
settings-unreadable = Cannot read { $file }: { $error }
settings-wrong = { $file }, line { $line }: { $cause }
single-brackets = Write [[silence]], with double brackets, above each entry.
unquoted = Put the value in plain double quotes, as in rule = "tool-error".
unwritable = Cannot write { $file }: { $error }
call-and-expectation = A call's id picks one call, so leave out --expect and --forbid.
not-a-list = Write expectations as a list of texts, as in expect = ["notes/publish x1 account_id=main"].
below-a-table = Move { $key } to the top of the file, above the first [[silence]].
key-mistyped = { $cause }. Did you mean { $nearest }?
call-and-filter = A call's id picks one call, so leave out --server and --tool.
ui-serving = The page is live until you press Ctrl-C. Whoever has its address can read your captures.
ui-beyond-loopback = Other machines can reach this page, and nothing on the way is encrypted. An SSH tunnel to a loopback port is safer.
