"""File new documents into folders that exist. docs/algorithms.md says how."""
