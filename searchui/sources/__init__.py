"""Where hits come from: the configured sources, and one module for each kind of backend."""
