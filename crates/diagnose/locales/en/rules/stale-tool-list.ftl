title = The host works from an old tool list
about = The server announced a change of its tools and the host did not list them again, or the host still offers a tool that the latest list lacks. The call then dies as an unknown tool.
remedy = List again after notifications/tools/list_changed, and rebuild the offered tools from the new list.
message = { $server } had sent list_changed, but the host did not list the tools again, and called { $tool }, which is gone.
fix = Reconnect { $server } in the host. If you write the host, send tools/list on notifications/tools/list_changed and rebuild the offered tools.
message-gone = The host called { $tool }, which { $server } no longer lists.
fix-gone = Start a new conversation, or clear the host's tool cache. If you write the host, build the offered tools from the latest tools/list.
