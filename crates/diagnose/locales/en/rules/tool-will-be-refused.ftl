title = A provider will refuse a tool, or a host will lose it
about = A listed tool's name or schema, or the number of tools, breaks a known limit. A provider then refuses the whole request, with all its other tools. This is a prediction: a warning in didcall check, and a note elsewhere.
remedy = Keep names short and plain, make each schema's root a plain object, and give every array its items.
message = A request that offers { $tools } as { $server } lists it will be refused by { $who }: { $reason }.
message-lost = { $tools } on { $server } will be lost in { $who }: { $reason }.
fix = { $remedy }
