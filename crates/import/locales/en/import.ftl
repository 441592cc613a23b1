format-har = HAR
format-capture = didcall capture
format-claude-desktop = Claude Desktop log
format-vs-code = VS Code log
format-json-rpc = JSON-RPC log
imported = Imported { $file } ({ $format }): { $names }
grown = Imported what is new in { $file } ({ $format }): { $names }
known = The store already has all of { $file } ({ $format }): { $names }
unknown =
    { $file } is of no kind that didcall knows, or holds no MCP message. It reads:
      HAR files from Chrome, Firefox, Safari and mitmproxy
      Claude Desktop's mcp.log and mcp-server-NAME.log
      VS Code's output for an MCP server
      logs with JSON-RPC messages in their lines
      its own .didcall files
    Unpack a compressed file first.
unreadable = Cannot read { $file }: { $error }
folder = { $file } is a folder. Name the files in it.
unwritable = Cannot write to the store { $store }: { $error }
newer = { $file } has capture format { $version }, which is newer than this release reads. Update didcall.
headless = { $file } is a capture whose header is damaged. To read the rest, copy it into the store's captures folder.
har-entry = { $file }, line { $line }: this entry is not valid HAR ({ $cause }). Save the network log again.
har-deep = { $file }, line { $line }: the JSON is nested too deeply to be HAR.
har-empty = None of the { $count } requests in { $file } is to a model API or an MCP server. Open the network panel, reload the page, repeat the call, and save again. If the page's backend makes the calls, record that with didcall run.
har-torn = { $file } breaks off after { $count } requests, and none is to a model API or an MCP server. Save the network log again.
har-kept = Kept { $kept } of { $count } requests: those to a model API or an MCP server.
har-cut = The file breaks off. Its whole entries were read.
claude-summaries = This build of Claude Desktop logs no tool names, arguments or results, so calls cannot be judged. To record them, run didcall attach.
vs-code-level = The log holds no messages, so calls cannot be judged. In VS Code, run "Developer: Set Log Level", choose Debug, and restart the server.
untimed = The log gives no times, so those shown are the file's own and durations mean nothing.
format-bundle = a shared capture
bundle-damaged = { $file } is cut short or damaged. Ask for it again, as an attachment rather than as pasted text.
