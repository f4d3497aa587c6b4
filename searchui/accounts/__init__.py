"""Signing in, and the one-time links that stand in for a default password."""
