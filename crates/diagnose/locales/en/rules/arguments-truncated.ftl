title = The call was cut short
about = The model's reply ended inside a call, because it reached its output limit or the stream broke. Some providers still report an ordinary stop here. A call that was whole before the end is fine.
remedy = Raise the output limit, or ask for less in one call. A host must never run a call that was cut short.
message = { $model } reached its output token limit { $bytes } bytes into the arguments of { $tool }, so the call is incomplete.
message-run = { $model } reached its output token limit { $bytes } bytes into the arguments of { $tool }, and the host sent the incomplete call all the same.
fix = Raise max_tokens, or have the model pass long content in several calls. In the host, check the stop reason and never run a call that was cut short.
message-cut = The stream from { $model } was cut { $bytes } bytes into the arguments of { $tool }, before the reply had ended.
fix-cut = Ask the model again. If it recurs on long calls, look for a timeout in a gateway on the way to the provider.
