"""One module for each remote service. Each only builds requests and parses replies."""
