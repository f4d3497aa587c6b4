"""Keeps queries, secrets and visitors' addresses out of the log."""

import logging
import re
import traceback

# Whoever has one of these ids can open the results, the upload or the study.
SECRET_IN_PATH = re.compile(r"(/(?:results|searching|upload|saved|studies|entries))/\S+")


class PrivateFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        plain = logging.makeLogRecord(vars(record) | {"exc_info": None, "exc_text": None})
        text = super().format(plain)
        first, newline, rest = re.sub(r"\?\S+", "?…", text).partition("\n")
        error = record.exc_info[1] if record.exc_info else None
        return SECRET_IN_PATH.sub(r"\1/…", first) + newline + rest + (trace(error) if error else "")


def trace(error: BaseException) -> str:
    """Where an error and its causes arose. Their messages are left out, as they may quote anything."""
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    parts = ("".join(traceback.format_tb(each.__traceback__)) + kind(each) for each in reversed(chain))
    return "".join(f"\nTraceback (most recent call last):\n{part}" for part in parts)


def kind(error: BaseException) -> str:
    """With the system's or the database's code, which tells a full disk from a lock and quotes nothing."""
    codes = (getattr(error, name, None) for name in ("strerror", "sqlite_errorname", "sqlstate"))
    return " ".join([type(error).__name__, *(str(code) for code in codes if code)])
