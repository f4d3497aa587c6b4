"""Django's PostgreSQL backend, made to keep the promises that the app has from SQLite.

Any text can be stored, JSON comes back as it was written, and no transaction waits for ever.
"""

import json
from collections.abc import Callable
from typing import Any

from django.db.backends.postgresql import base, operations

# So that a machine which stalls in a transaction does not keep its locks from the others for good.
TIME_LIMITS = """
    SET LOCAL lock_timeout = '20s';
    SET LOCAL idle_in_transaction_session_timeout = '60s'
"""


class DatabaseOperations(operations.DatabaseOperations):
    def adapt_json_value(self, value: Any, encoder: type[json.JSONEncoder] | None) -> str:
        return json.dumps(value, cls=encoder)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    # jsonb would reorder keys and refuse \u0000. The price is that no query can look inside a JSON column.
    data_types = base.DatabaseWrapper.data_types | {"JSONField": "text", "CharField": "varchar"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(replace_nul)

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """Django turns it off where an `atomic` block begins."""
        super().set_autocommit(autocommit, *args, **kwargs)
        if not autocommit:
            try:
                with self.wrap_database_errors:
                    self.connection.execute(TIME_LIMITS)
            except BaseException:
                self.close()  # no block was entered that would roll back
                raise


def replace_nul(execute: Callable[..., Any], sql: str, values: Any, many: bool, context: Any) -> Any:
    """PostgreSQL's text cannot hold a NUL."""
    return execute(sql, map(storable, values) if many else storable(values), many, context)


def storable(values: Any) -> Any:
    if not isinstance(values, list | tuple):
        return values
    return [value.replace("\0", "\ufffd") if isinstance(value, str) else value for value in values]
