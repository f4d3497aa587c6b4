import errno
import os
import socket
import tempfile
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from searchui.accounts.models import LoginLink, admins
from searchui.config import templates
from searchui.config.data_folder import migrate
from searchui.config.scratch import lasting_scratch_folder
from searchui.limits import disk
from searchui.management.base import SheafCommand
from searchui.search.presets.installation import ensure_tabs_and_presets
from searchui.serving import hosts
from searchui.serving.server import Server
from searchui.serving.warm_up import warm_up
from searchui.sources.collections.builds import CollectionError, check_indexes, ensure_sample


class Command(SheafCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (%(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="0 takes a free one (%(default)s)")
        parser.add_argument("--workers", type=int, default=2, help="server processes (%(default)s)")
        parser.add_argument("--restore-sample", action="store_true", help="bring back a deleted sample")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        listener = listen(host, port)
        self.check()  # which also imports every page, before the workers fork
        hosts.allow_own_names(host)
        name = "localhost" if host in hosts.EVERY_ADDRESS else hosts.as_in_url(host)
        address = f"http://{name}:{listener.getsockname()[1]}"

        with disk.spare_room():
            migrate()
            try:
                ensure_sample(even_if_deleted=options["restore_sample"])
            except CollectionError as error:  # all else can still be served
                self.stderr.write(f"The sample could not be indexed. {error}")
            check_indexes()
            ensure_tabs_and_presets()
            link = "" if admins().exists() else LoginLink.issue(settings.PUBLIC_URL or address)
            # Uploads pass through temporary files, which a killed server would leave behind.
            tempfile.tempdir = str(lasting_scratch_folder(settings.DATA_DIR))
        os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")  # its threads would not survive the fork
        warm_up()
        templates.compile_search_pages()

        self.stdout.write(f"Sheaf is running at {address}/ (Ctrl+C stops it)")
        if link:
            who = "Searching needs an account." if settings.SIGN_IN_ONLY else "Searching needs no account."
            self.stdout.write(f"{who} To create the admin: {link}")
        self.stdout.flush()
        Server(listener, workers).run()


def listen(host: str, port: int) -> socket.socket:
    """Take the port before any slow work, so that a busy one is reported at once."""
    if not 0 <= port <= 65535:
        raise CommandError("--port must be between 0 and 65535.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Choose another with --port.") from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
