"""Splits a cell of authors or keywords."""

import re


def authors_in(cell: str) -> list[str]:
    return pieces(cell, r";|\s+and\s+")


def keywords_in(cell: str) -> list[str]:
    return pieces(cell, ";")


def pieces(text: str, separator: str) -> list[str]:
    return [piece for piece in map(str.strip, re.split(separator, text)) if piece]
