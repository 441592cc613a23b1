interrupted = Interrupted. A call that was under way has been cancelled, but may have run.
tool-failed = The tool reported an error.

not-a-pair = "{ $word }" is not key=value. To name a server, use --server.
not-an-object = The arguments are not a JSON object: { $error }
file-unreadable = Cannot read { $file }: { $error }. For a value that starts with @, write @@.
file-too-large = { $file } has more than { $megabytes } MiB.

server-asks = { $server } asks: { $message }
will-answer = Answer? [y/N]
visit = If you trust this address, open it and finish there. Done? [y/N]
field = { $name } ({ $about }):
nobody-to-ask = There is no terminal to ask at, so the question was dismissed. Use --answer key=value, or --yes for the defaults.

read-only = read-only
destructive = destructive
idempotent = idempotent
open-world = open world
tokens = ~{ $tokens } tokens
more-parameters = … and more; see --json
resources = Resources
templates = Resource templates
prompts = Prompts
total = { $count ->
    [one] 1 tool
   *[other] { $count } tools
}, about { $tokens } tokens in each request to a model.
binary = [{ $kind }, { $bytes } bytes; --json has the data]
