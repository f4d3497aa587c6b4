"""Sources whose documents Sheaf indexes itself."""
