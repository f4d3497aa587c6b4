"""Tells which records are the same document."""
