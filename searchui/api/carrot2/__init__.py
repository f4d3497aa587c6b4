"""The REST contract of Carrot2 4.x, answered by our algorithms. docs/api.md has the mapping."""
