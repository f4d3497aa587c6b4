"""Designing a study, and launching it."""
