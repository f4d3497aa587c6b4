"""The server, its health check and its log."""
