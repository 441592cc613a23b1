title = The model's API is one that didcall cannot read
about = Requests that look like model turns crossed a proxy in an API that didcall has no decoder for. They were passed on and recorded, but whether the model called anything is unknown.
remedy = Use the provider's OpenAI-compatible endpoint while you debug. The capture is kept, so a later release may read it.
message = { $server } carried { $count } { $count ->
        [one] request
       *[other] requests
    } to { $path }, a model API that didcall cannot read. Any calls in them are unobserved.
fix = Switch the host to the provider's Chat Completions, Responses, Anthropic or Gemini endpoint to see the model's side. The MCP side is judged as usual.
