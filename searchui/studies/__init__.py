"""User studies: designing them, taking part, and their results."""
