"""Test sets, the scores of presets on them, and auto-tuning."""
