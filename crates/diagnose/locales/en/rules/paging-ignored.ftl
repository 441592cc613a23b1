title = The host ignored the rest of the tool list
about = A tools/list result has a nextCursor, and the host went on to a model request or a call without ever sending it. The tools on later pages do not exist for the model.
remedy = Keep listing until no cursor comes back. Until the host does, have the server send one page.
message = { $server } has more tools than the { $count } on its first page, but the host never asked for the next page (cursor { $cursor }).
    .own = { $server } has more tools than the { $count } on its first page, but didcall never asked for the next page (cursor { $cursor }).
fix = In the host, repeat tools/list with each nextCursor until none comes back. Until then, have the server send all tools on one page.
