from argparse import ArgumentParser
from typing import Any

from searchui.documents import jobs
from searchui.documents.models import Job
from searchui.management.base import SheafCommand


class Command(SheafCommand):
    help = "Do a job that the server has started."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", type=int)

    def handle(self, *args: Any, id: int, **options: Any) -> None:
        if job := Job.objects.filter(pk=id).first():  # or it went with what it was to work on
            jobs.run(job)
