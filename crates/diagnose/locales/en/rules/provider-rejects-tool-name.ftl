title = The provider refuses a tool's name
about = MCP allows dots and 128 characters in a name, but most providers take only 64 letters, digits, _ and -, with the host's prefix counted in. One such name fails the whole request. The provider gives only an index, which didcall maps back to the tool.
remedy = Rename the tool, shorten the server's name in the host, or have the host map names.
message = The provider refused the whole request because of the tool name { $name } ({ $length } characters): { $error }
fix = Keep the offered name to 64 letters, digits, _ and -. Rename the tool, or shorten its server's name in the host.
fix-rename = Rename { $tool } on { $server } to at most 64 letters, digits, _ and -, leaving room for the host's prefix. Until then, switch it off in the host.
fix-prefix = { $tool } itself is a good name, and the host's prefix spoils it. Give { $server } a short name of ASCII letters in the host's config.
