"""The formats of literature databases and reference managers. Each module has `recognises` and `rows`."""
