"""Saying no, as a page or as JSON."""

import math

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

API_PATHS = ("/api/", "/service/")


class Refused(Exception):
    """The message is fit for users. `retry_after` is in seconds, and 0 if waiting will not help."""

    status = 400
    title = "This cannot be done"

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = math.ceil(retry_after)

    def response(self, request: HttpRequest) -> HttpResponse:
        response: HttpResponse
        if wants_json(request):
            response = JsonResponse({"error": str(self)}, status=self.status)
        else:
            response = render(request, "refused.html", {"refusal": self}, status=self.status)
        if self.retry_after:
            response["Retry-After"] = str(self.retry_after)
        add_never_cache_headers(response)
        # Django logs each 503 as an error, and a flood of refusals would bury the real ones.
        vars(response)["_has_been_logged"] = True
        return response


class Gone(Refused):
    status = 410

    def __init__(self) -> None:
        super().__init__("Something that this needs was deleted just now. Go back, and reload the page.")


class TooLarge(Refused):
    status = 413
    title = "This is too large"


class TooMany(Refused):
    status = 429
    title = "Please wait a little"


class Busy(Refused):
    status = 503
    title = "Sheaf is busy"


class Full(Refused):
    status = 503
    title = "Sheaf is out of room"


def wants_json(request: HttpRequest) -> bool:
    return request.path_info.startswith(API_PATHS) or request.GET.get("format") == "json"
