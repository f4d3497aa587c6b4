"""Answers /health ahead of all else, as a load balancer asks by address, without TLS or an account."""

from collections.abc import Callable

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse

from searchui.limits import disk
from searchui.sources.models import Source

Respond = Callable[[HttpRequest], HttpResponse]

NOT_STORED = {"Cache-Control": "no-store"}


def health(respond: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info != "/health":
            return respond(request)
        if disk.is_full():
            return JsonResponse({"status": "disk full"}, status=503, headers=NOT_STORED)
        try:
            Source.objects.exists()
        except Error:
            return JsonResponse({"status": "no database"}, status=503, headers=NOT_STORED)
        return JsonResponse({"status": "ok"}, headers=NOT_STORED)

    return middleware
