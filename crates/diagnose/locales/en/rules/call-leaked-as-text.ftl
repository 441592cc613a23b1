title = The call came out as plain text
about = The reply holds no structured call, but its text has call markup that names an offered tool, and the host did not run it. The model tried to call, and the parser of its server missed it. A host that runs such markup is fine, as is an example that the model shows.
remedy = Serve the model with the chat template and tool parser that are made for it, or use a model with native tool calls.
message = { $model } wrote its call to { $tool } as text instead of a tool call, so nothing ran.
fix = Serve the model with its own chat template and tool parser (vLLM and SGLang: --tool-call-parser; llama.cpp: --jinja), or use a model with native tool calls.
