"""Making, reading, saving, sharing and expiring result sets."""
