"""The copies that were merged into a set's works, and what visitors decide about them."""
