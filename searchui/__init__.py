"""The Sheaf web app and its command."""
