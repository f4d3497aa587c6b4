"""Vectors for words and texts, and the models that they come from."""
