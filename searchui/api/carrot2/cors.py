"""Carrot2 answers pages of any site, and its clients in browsers count on that.

It is safe on /service/ alone, which reads no cookie and returns no source's results.
"""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from searchui.api.base import View

HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Authorization, Content-Encoding, Content-Type, X-Requested-With",
    "Access-Control-Expose-Headers": "Retry-After, Warning",
}


def for_any_site(view: View) -> View:
    @wraps(view)
    def opened(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = HttpResponse(status=204) if request.method == "OPTIONS" else view(request, **kwargs)
        for name, value in HEADERS.items():
            response[name] = value
        return response

    return opened
