"""Settings, environment variables, root URLs, the data folder and the database."""
