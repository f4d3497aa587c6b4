from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from searchui.config.data_folder import migrate
from searchui.management.base import SheafCommand
from searchui.management.url_flag import add_url_flag
from searchui.search.presets.installation import ensure_tabs_and_presets
from searchui.sources.collections.builds import ensure_sample
from searchui.studies.design.demo import demo_studies
from searchui.studies.design.editing import DesignError


class Command(SheafCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        add_url_flag(parser)

    def handle(self, *args: Any, url: str, **options: Any) -> None:
        migrate()
        ensure_sample()
        ensure_tabs_and_presets()
        try:
            studies = demo_studies()
        except DesignError as error:
            raise CommandError(error) from error
        for study in studies:
            self.stdout.write(f"{study.get_kind_display()}: {url}{study.get_absolute_url()}")
        self.stdout.write("They work while `sheaf serve` runs. Their results are under Admin, User studies.")
