cannot-pack = Cannot put the shared capture together: { $error }
too-many = This verdict rests on { $count } captures, and a shared file holds at most { $most }. Name a call, or narrow down with --since or --server.
neighbours = { $count ->
    [one] It also holds 1 other call that this verdict needs.
    *[other] It also holds { $count } other calls that this verdict needs.
    }
differs = Opened elsewhere, it gives another verdict than here, perhaps because the fault lies in a masked value. Send an .md or .html report with it.
sealed = It holds the verdict and no traffic, so it cannot be judged again or replayed.
