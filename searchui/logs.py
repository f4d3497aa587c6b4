"""Keeps queries and visitors' addresses out of the log."""

import logging
import re


class PrivateFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        # gunicorn logs a malformed request with its sender and its own words.
        text = re.sub(r"Invalid request from ip=.*", "Invalid request", text, flags=re.DOTALL)
        return re.sub(r"\?\S+", "?…", text)
