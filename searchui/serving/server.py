"""Runs the app on gunicorn."""

import gc
import socket
import time
from wsgiref.types import WSGIApplication

import gunicorn.http.message
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from gunicorn.app.base import BaseApplication
from gunicorn.workers.gthread import ThreadWorker

from searchui.limits.backlog import TimedPool
from searchui.limits.bodies import with_lengths
from searchui.search.sets.expiry import keep_sweeping

# A query of 1,000 characters can take 12,000 bytes in a URL, and a longer one should get the app's message.
MAX_LINE_BYTES = 65_536
THREADS = 10  # of a worker. Large jobs can hold six: see limits/slots.py.


class Worker(ThreadWorker):  # type: ignore[misc]
    def get_thread_pool(self) -> TimedPool:
        return TimedPool(THREADS)

    def accept(self, listener: socket.socket) -> None:
        """Let a worker with fewer connections go first. A connection stays with the one that takes it."""
        time.sleep(0.002 * min(self.nr_conns, 5))
        super().accept(listener)


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, workers: int) -> None:
        self.options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            # Browsers hold idle connections open, which would block a worker without threads.
            "worker_class": Worker,
            "threads": THREADS,
            "post_worker_init": lambda worker: keep_sweeping(),
            "forwarded_allow_ips": "",  # only SHEAF_PROXIES says whose headers to believe
            "preload_app": True,
            "graceful_timeout": 5,
            "limit_request_line": MAX_LINE_BYTES,
            "limit_request_field_size": MAX_LINE_BYTES,
            "control_socket_disable": True,
            "logconfig_dict": settings.LOGGING,
        }
        # gunicorn cuts the setting down to this constant, and its only other choice is no limit at all.
        gunicorn.http.message.MAX_REQUEST_LINE = MAX_LINE_BYTES
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        connections.close_all()  # an SQLite connection must not cross the fork
        handler = WSGIHandler()
        gc.freeze()  # or every full collection would stall a request to walk the word lists
        return with_lengths(handler)
