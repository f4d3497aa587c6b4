"""Stored result sets, their clusterings, and the pages that show them."""
