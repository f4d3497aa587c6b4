"""The admin's forms read, check and then save whole rows, so they are taken one at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.http import HttpRequest

from searchui.config import locks


@contextmanager
def in_turn(request: HttpRequest) -> Iterator[None]:
    if request.method != "POST":
        yield
        return
    with locks.scope():
        locks.hold(locks.ADMIN)
        yield


class OneAtATime:
    """Goes before ModelAdmin among a class's bases."""

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        with in_turn(request):
            return super().changeform_view(request, *args, **kwargs)  # type: ignore[misc]

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        with in_turn(request):
            return super().changelist_view(request, *args, **kwargs)  # type: ignore[misc]

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        with in_turn(request):
            return super().delete_view(request, *args, **kwargs)  # type: ignore[misc]
