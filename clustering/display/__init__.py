"""Shows a tree of folders as text, as HTML or as a map. It knows nothing of how they were found."""
