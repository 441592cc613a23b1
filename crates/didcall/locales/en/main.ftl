no-home = There is no home folder to keep captures in. Name a folder with --store DIR.
