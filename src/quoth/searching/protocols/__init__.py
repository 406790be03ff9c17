"""The ways to talk to an engine: a page of results, a JSON API, or an MCP tool. Each engine builds on one."""
