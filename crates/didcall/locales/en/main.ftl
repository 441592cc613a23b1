no-home = There is no home folder to keep captures in. Name a folder with --store DIR.
store-unreadable = Cannot read the store { $store }: { $error }
store-empty = Nothing has been recorded in { $store } yet.
cannot-write = Cannot write the output: { $error }
