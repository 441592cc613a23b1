no-such-scene = The demo has no scene named "{ $name }". Choose one of { $names }.
no-scratch = Cannot make a temporary folder for the demo: { $error }. Name a folder with --store DIR.
could-not-play = Could not play the demo, with captures in { $store }: { $error }
