title = A resource or a prompt could not be fetched
about = The server answered resources/read or prompts/get with an error, and no later request for the same thing worked. A server that has no resources or prompts at all may refuse these methods.
remedy = Check the URI or the name against the server's own list, and act on the error.
message = { $method } of { $subject } failed on { $server }{ $others ->
        [0] {""}
       *[other] , as did { $others } more
    }: { $error }
fix = Check { $subject } against what the server lists, along with any arguments that it needs. If it is right, the error is in the server's handler.
