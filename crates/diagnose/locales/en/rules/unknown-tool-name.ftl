title = The call names a tool that does not exist
about = The called name was not offered, not loaded later and not listed, and the host or the server refused it. Models make names up, or take an old one from a prompt or from earlier turns.
remedy = Give the model the valid names in the error, and look for the wrong name in your prompts.
message = { $model } called { $tool }, a tool that it was not offered and that no tapped server lists.
message-sent = { $server } has no tool named { $tool }, and refused the call.
fix = The nearest real name is { $nearest }. Look for the wrong one in the system prompt and in the tools' descriptions, and have the host's error tell the model the valid names.
fix-none-near = Look for that name in the system prompt and in the tools' descriptions, and have the host's error tell the model the valid names{ $count ->
        [0] .
       *[other] : { $tools }
    }
