title = The host split the tool's name in the wrong place
about = The host joins server and tool with a separator and later splits the name there. That goes wrong when the server's or the tool's own name holds the separator.
remedy = Look the offered name up in a table instead of splitting it.
message = The host split { $name } at the wrong separator and got { $piece }. The tool is { $tool } on { $server }.
fix = In the host, look the offered name up in a table instead of splitting it. Until then, take the separator out of the names { $server } and { $tool }.
