title = The provider cut the prompt short
about = The request was accepted, but the input tokens that the provider counted sit right at a usual context size, and the request's text is plainly longer. Ollama and other local servers drop the excess silently, often along with the tools.
remedy = Raise the context window, or offer fewer tools.
message = { $model } read only { $counted } tokens of a request that has at least { $estimate }, so its context window is { $window } and the rest was dropped.
fix = Raise the context window (Ollama: num_ctx or OLLAMA_CONTEXT_LENGTH; llama.cpp: -c), or offer fewer tools.
