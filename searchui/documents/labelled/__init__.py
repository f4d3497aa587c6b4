"""Reads documents whose categories or subtopics are known, to score folders against."""
