"""Makes requests to two servers overlap, by holding them up in their one PostgreSQL database."""

import time
from concurrent.futures import ThreadPoolExecutor
from copy import copy, deepcopy

import psycopg
import requests

from tests.support.databases import backends, database_url


def tab(person, server):
    """Another tab of their browser, whose requests reach this server."""
    other = copy(person)
    other.server, other.session = server, requests.Session()
    other.session.cookies = deepcopy(person.session.cookies)
    return other


def reply_to(action):
    try:
        return action()
    except requests.HTTPError as error:
        return error.response


def overlapping(data, obstacle, *actions):
    """Begin each action once those before it have ended or wait for a lock, then take the obstacle away.

    The obstacle is a statement that locks something. Returns the replies, and which had come by then.
    """
    with ThreadPoolExecutor(len(actions)) as pool:
        with psycopg.connect(database_url(data)) as holder:
            holder.execute(obstacle)
            begun, deadline = [], time.monotonic() + 60
            for action in actions:
                begun.append(pool.submit(reply_to, action))
                while backends(data, "wait_event_type = 'Lock'") < sum(not each.done() for each in begun):
                    assert time.monotonic() < deadline
                    time.sleep(0.05)
            early = [each.done() for each in begun]
        return [each.result() for each in begun], early


def race(data, table, *actions):
    """All have read whatever they can before the first writes to the table. Returns the replies."""
    replies, early = overlapping(data, f"LOCK {table} IN EXCLUSIVE MODE", *actions)
    assert not early[0], "The first request never came to the table."
    assert all(reply.status_code < 500 for reply in replies)
    return replies
