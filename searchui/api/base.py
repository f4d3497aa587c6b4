"""What both APIs share: who is calling, the limits, and errors as JSON."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from pydantic import BaseModel

from clustering import ClusteringError
from searchui.api import bodies
from searchui.api.docs import DocsPage
from searchui.api.models import Token
from searchui.limits import Refused, rate_limit
from searchui.search.sets.clusterings import VERSION

MAX_PROBLEMS = 5
MAX_MESSAGE_LENGTH = 1000
ERROR_STATUSES = frozenset({400, 401, 413, 429, 503})

View = Callable[..., HttpResponse]


class Unauthorized(Refused):
    status = 401


class NotFound(Refused):
    status = 404


class Api(NinjaAPI):
    def __init__(self, name: str, title: str, description: str, error: Callable[[str], BaseModel]) -> None:
        super().__init__(
            urls_namespace=name,
            title=title,
            description=description,
            version=VERSION,
            docs=DocsPage(),
            docs_decorator=as_open_as_the_site,
            parser=bodies.BoundedParser(),
        )
        self.error = error
        self.add_decorator(self.guarded, mode="view")
        for kind in (Refused, ClusteringError, HttpError, ValidationError):
            self.add_exception_handler(kind, self.refuse)

    def guarded(self, view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            try:
                identify(request)
                rate_limit(request, "api")
                with bodies.loaded(request) if request.method == "POST" else nullcontext():
                    response = view(request, *args, **kwargs)
            except Refused as refusal:
                response = self.refuse(request, refusal)
            add_never_cache_headers(response)
            return response

        return checked

    def refuse(self, request: HttpRequest, error: Any) -> HttpResponse:
        refusal = as_refusal(error)
        body = self.error(str(refusal)[:MAX_MESSAGE_LENGTH])
        response = JsonResponse(dict(body), status=refusal.status)
        if refusal.retry_after:
            response["Retry-After"] = str(refusal.retry_after)
        if isinstance(refusal, Unauthorized):
            response["WWW-Authenticate"] = "Bearer"
        return response

    def get_openapi_schema(self, **kwargs: Any) -> OpenAPISchema:
        """ninja knows only of tokens that are required."""
        schema = super().get_openapi_schema(**kwargs)
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        schema["security"] = [{"token": []}] if settings.SIGN_IN_ONLY else [{}, {"token": []}]
        return schema


def identify(request: HttpRequest) -> None:
    """Only a token counts. A browser would send its cookies on another site's behalf."""
    request.user, request.COOKIES = AnonymousUser(), {}
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":  # another scheme is a proxy's business
        user = Token.user_of(secret.strip())
        if user is None:
            raise Unauthorized("This token is unknown or revoked, or its user is not active.")
        request.user = user
    elif settings.SIGN_IN_ONLY:
        raise Unauthorized("This server needs a token, in the header “Authorization: Bearer TOKEN”.")


def as_open_as_the_site(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            identify(request)
        return view(request, **kwargs)

    return checked


def as_refusal(error: BaseException) -> Refused:
    if isinstance(error, HttpError) and error.__cause__:  # ninja wraps what the parser raises
        error = error.__cause__
    if isinstance(error, ValidationError):
        return Refused(" ".join(map(describe, error.errors[:MAX_PROBLEMS])))
    return error if isinstance(error, Refused) else Refused(str(error))


def describe(problem: dict[str, Any]) -> str:
    origin, *path = problem["loc"]
    place = ".".join(str(step)[:100] for step in (path[1:] if origin == "body" else path)) or "The body"
    if problem["type"] == "extra_forbidden":
        return f"{place} is unknown."
    if problem["type"] == "missing":
        return f"{place} is missing."
    if problem["type"] == "too_long":
        return f"{place} has more than the limit of {problem['ctx']['max_length']:,} entries."
    if problem["type"] in {"model_type", "model_attributes_type"}:
        return f"{place} must be a JSON object."
    return f"{place}: {problem['msg']}."
