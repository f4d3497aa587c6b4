"""What a study found: its page, its downloads, and the test set of its ratings."""
