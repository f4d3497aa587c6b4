"""Runs the app's workers under gunicorn, which forks them and replaces one that dies."""

import gc
import socket
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from gunicorn.app.base import BaseApplication

from searchui.limits import memory
from searchui.search.sets.expiry import keep_sweeping
from searchui.serving.worker import Worker


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, workers: int) -> None:
        self.options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "worker_class": Worker,
            "post_worker_init": lambda worker: keep_sweeping(),
            "preload_app": True,
            "graceful_timeout": 5,
            "control_socket_disable": True,
            "logconfig_dict": settings.LOGGING,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        connections.close_all()  # an SQLite connection must not cross the fork
        handler = WSGIHandler()
        gc.freeze()  # or every full collection would stall a request to walk the word lists
        memory.keep_large_arrays_apart()
        return handler
