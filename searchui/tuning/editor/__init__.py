"""Editing a preset, with a live preview, and its history."""
