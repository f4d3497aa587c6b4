"""A new installation, and an admin who visits it through all of Django's middleware."""

import subprocess
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from benchmarks.memory import SHEAF, peak_in
from clustering import DEFAULT_ALGORITHM, MODELS
from clustering.meaning.models import fetch
from searchui.config.data_folder import migrate
from searchui.search.presets import default_preset
from searchui.search.presets.installation import ensure_tabs_and_presets
from searchui.serving.warm_up import warm_up
from searchui.sources.collections.builds import ensure_sample


class Site:
    def __init__(self) -> None:
        fetch(MODELS["multilingual"])
        migrate()
        ensure_sample()
        ensure_tabs_and_presets()
        warm_up()
        self.client = Client(headers={"Accept-Encoding": "gzip", "Host": "localhost"})
        self.sign_in()
        # Files would otherwise go deep, in jobs that run beside the later cases.
        self.edit_preset("save", publish="1")

    def sign_in(self) -> None:
        """As somebody new, whose quotas are empty."""
        self.client.cookies.clear()
        self.client.force_login(User.objects.create_superuser(f"admin{User.objects.count()}"))

    def get(self, url: str, *, fragment: bool = False) -> str:
        """Return the address that the redirects lead to."""
        return arrival(
            url, self.client.get(url, follow=True, headers={"HX-Request": "true"} if fragment else {})
        )

    def post(self, url: str, data: object = None, **settings: Any) -> str:
        return arrival(url, self.client.post(url, data, follow=True, **settings))

    def send_files(self, url: str, *paths: Path) -> str:
        """Return where the server redirects to, without going there."""
        files = [SimpleUploadedFile(path.name, path.read_bytes()) for path in paths]
        reply = self.client.post(url, {"file": files})
        if reply.status_code != 302:
            raise RuntimeError(f"{url} refused {paths[0].name} with status {reply.status_code}.")
        return reply["Location"]

    def edit_preset(self, action: str, **fields: str) -> None:
        preset = default_preset()
        form = {"algorithm": DEFAULT_ALGORITHM, "base": preset.live.number, "depth": "quick", **fields}
        url = f"/tuning/presets/{preset.pk}/{action}"
        reply = self.client.post(url, form)
        if reply.status_code >= 400 or "HX-Reswap" in reply:
            raise RuntimeError(f"{url} refused the form.")


def arrival(url: str, reply: Any) -> str:
    if reply.status_code != 200:
        raise RuntimeError(f"{url} gave status {reply.status_code}.")
    return str(reply.redirect_chain[-1][0]) if reply.redirect_chain else url


def index(path: Path, name: str) -> None:
    call_command("index", path, name=name, public=True, stdout=StringIO())


class Finished(NamedTuple):
    peak: int  # bytes


def command(*arguments: str | Path) -> Finished:
    done = subprocess.run([*SHEAF, *arguments], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return Finished(peak_in(done.stdout))
