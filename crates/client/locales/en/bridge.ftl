told = didcall's bridge to { $server }: { $problem }
unreachable = didcall's bridge to { $server }: { $problem }. The request was not sent. Check the URL, the network, and that the server is running.
not-allowed = didcall's bridge to { $server }: { $problem } Check the account's rights, and any key in the server's headers.
turned-away = didcall's bridge to { $server }: { $problem } The request was not run. Run `didcall why` for the cause.
may-have-run = didcall's bridge to { $server }: { $problem } The request may have run, so check that before repeating it. Run `didcall why` for the cause.
