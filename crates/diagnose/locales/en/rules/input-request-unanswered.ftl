title = The host never answered the server's question
about = During a call the server asked for roots, sampling or an elicitation, and the call timed out with that unanswered. Or its result was input_required, and the host moved on without repeating the call. A question that is waiting for the user is not a fault.
remedy = Answer or refuse every such request, and declare only the capabilities that the host has.
message = { $tool } timed out because { $server } had asked the host for { $method } and got no answer in { $waited }.
    .own = { $tool } timed out because { $server } had asked didcall for { $method } and got no answer in { $waited }.
fix = Have the host answer or refuse { $method }, or stop declaring that capability. The server should check the capability before it asks. The tool may have partly run.
message-round = { $server } answered { $tool } with input_required{ $asks ->
        [0] {""}
       *[other] {" "}({ $method })
    }, and the host took that for the result instead of repeating the call.
    .own = { $server } answered { $tool } with input_required{ $asks ->
        [0] {""}
       *[other] {" "}({ $method })
    }, and didcall took that for the result instead of repeating the call.
fix-round = Upgrade the host's MCP SDK, or have it repeat the call with inputResponses and requestState. Until then, pin this server to 2025-11-25.
