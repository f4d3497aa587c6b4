"""Taking part in a study, from consent to the completion code."""
