from importlib import import_module

from django.apps import AppConfig


class SearchConfig(AppConfig):
    name = "searchui.search"

    def ready(self) -> None:
        import_module("searchui.search.sets.sharing")  # its receiver must also hear a command delete a source
