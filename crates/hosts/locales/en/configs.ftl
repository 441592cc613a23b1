unreadable = Cannot read { $file }: { $error }
too-large = { $file } is over { $megabytes } MB, too large for a config.
not-utf8 = { $file }, line { $line }: this is not UTF-8, which hosts expect. If it is UTF-16 or GBK, save it as UTF-8.
syntax = { $file }, line { $line }: { $cause }
