"""An MCP server that publishes notes."""

from mcp.server import MCPServer

server = MCPServer("notes")


@server.tool()
def publish_content(account_id: str, title: str) -> str:
    """Publish a note from an account."""
    return f"Published {title} from {account_id}."


@server.tool()
def delete_note(title: str) -> str:
    """Delete a note for good."""
    return f"Deleted {title}."


server.run()
