"""The MCP server: `library` finds and parses the documents, and `tools` answers the calls."""
