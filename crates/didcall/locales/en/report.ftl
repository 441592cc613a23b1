unknown-extension = The name { $file } does not say what to write. End it with .html for a page, .md for text to paste into an issue, or .didcall for a capture.
wrote = Wrote { $file } ({ $size }): { $calls ->
    [one] 1 call
    *[other] { $calls } calls
    }, { $findings ->
    [one] 1 finding
    *[other] { $findings } findings
    }.
masked = Masked:
masked-kind = { $count } × { $kind }
none-masked = No secret was found to mask.
with-content = It holds captured content, and a secret is known only by its name or shape. Look it over before you send it, or add --no-content.
without-content = It holds no prompts, arguments, results or logs. The names of tools, servers and models are in it.
