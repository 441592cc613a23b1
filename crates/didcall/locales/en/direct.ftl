interrupted = Interrupted. A call that was under way has been cancelled, but may have run.
tool-failed = The tool reported an error.
mistyped = The server does not list { $name }, so nothing was called. Did you mean { $nearest }?
not-listed = The server does not list { $name }, so nothing was called. It lists: { $names }.
none-listed = The server's list is empty, so nothing was called. To send { $name } all the same, add --unlisted.
unusable = { $tool } has an invalid x-mcp-header in its schema, so clients on HTTP must leave it out.

not-a-pair = "{ $word }" is not key=value. To name a server, use --server.
not-an-object = The arguments are not a JSON object: { $error }
argument-mistyped = There is no argument { $name }. Did you mean { $nearest }? To send it all the same, use --args.
wrong-type = { $name } takes { $types }, and the value given is not that.
wrong-types = { $name } takes { $types }, and the several values given do not make that.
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
