"""Sends requests to services, within their rate limits and the search's deadline."""
