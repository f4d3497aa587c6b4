"""The database of a data folder: its SQLite file or, with TEST_DATABASE=postgresql, one of its own there."""

import hashlib
import os
import sqlite3
from contextlib import closing
from functools import cache

import psycopg

SERVER = os.environ.get("TEST_POSTGRESQL_URL")  # from .ci/with-postgresql
ON_POSTGRESQL = os.environ.get("TEST_DATABASE") == "postgresql"


@cache
def postgresql_url(data):
    name = f"sheaf_{hashlib.sha256(str(data).encode()).hexdigest()[:16]}"
    with psycopg.connect(f"{SERVER}/postgres", autocommit=True) as server:
        server.execute(f"DROP DATABASE IF EXISTS {name}")
        server.execute(f"CREATE DATABASE {name}")
    return f"{SERVER}/{name}"


def database_url(data):
    return postgresql_url(str(data)) if ON_POSTGRESQL else ""


def sql(data, statement, values=()):
    """Run and commit a statement that has `?` for its values, and return its rows."""
    if not ON_POSTGRESQL:
        with closing(sqlite3.connect(data / "sheaf.sqlite3", timeout=20)) as database, database:
            return database.execute(statement, values).fetchall()
    with psycopg.connect(database_url(data)) as database:
        cursor = database.execute(statement.replace("?", "%s"), values or None)
        return cursor.fetchall() if cursor.description else []


def backends(data, condition):
    """How many other connections to PostgreSQL's database meet the condition."""
    others = "datname = current_database() AND backend_type = 'client backend' AND pid != pg_backend_pid()"
    return sql(data, f"SELECT count(*) FROM pg_stat_activity WHERE {others} AND {condition}")[0][0]


def is_locked(data):
    """Whether a transaction is under way."""
    if ON_POSTGRESQL:
        return backends(data, "xact_start IS NOT NULL") > 0
    try:
        with closing(sqlite3.connect(data / "sheaf.sqlite3", timeout=0.1)) as database:
            database.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError:
        return True
    return False
