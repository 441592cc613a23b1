title = Two tools are offered under one name
about = A request offers one name twice, usually because two servers list it and the host adds no prefix, or cuts long names to the same stem. Some providers refuse the whole request, and with the others a call may go to the wrong server.
remedy = Give each tool an offered name of its own, and keep a table from it to the server and the tool.
message = The host offers { $tool } twice{ $owners ->
        [0] {""}
       *[other] {" "}(listed by { $servers })
    }, so it cannot tell which one the model means.
message-rejected = The host offers { $tool } twice{ $owners ->
        [0] {""}
       *[other] {" "}(listed by { $servers })
    }, and the provider refused the whole request: { $error }
fix = Prefix each tool with its server's name in the host, or rename or switch off one { $tool }.
