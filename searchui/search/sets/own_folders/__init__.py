"""The folders that a visitor has named, merged or filled, laid over those that Sheaf makes."""
