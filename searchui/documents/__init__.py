"""Records, the files they are read from, and the index of a local collection."""
