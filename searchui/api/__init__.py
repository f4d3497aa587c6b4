"""The JSON API, and the endpoints that Carrot2's clients know."""
