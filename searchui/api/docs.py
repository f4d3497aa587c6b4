from typing import Any

from csp.constants import SELF
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.decorators import method_decorator
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase


class DocsPage(DocsBase):
    """Swagger UI, from the files that ninja ships."""

    @method_decorator(csp_update({"img-src": [SELF, "data:"]}))  # for its icons
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        # Without validatorUrl, Swagger UI may show a badge from its makers' host.
        options = {"url": self.get_openapi_url(api, kwargs), "validatorUrl": None, "deepLinking": True}
        return render(request, "api/docs.html", {"api": api, "options": options})
