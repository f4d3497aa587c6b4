"""How a view declares its rate limit."""

import unicodedata
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from searchui.limits.rates import address_of, count, rate_limit, take_back

View = Callable[..., HttpResponse]


def is_post(request: HttpRequest) -> bool:
    return request.method == "POST"


def rate_limited(
    kind: str, when: Callable[[HttpRequest], bool] | None = None, by_address: bool = False
) -> Callable[[View], View]:
    """Count the view's requests as a kind in RATES: all of them, or those that `when` picks.

    With `by_address`, an account has no allowance of its own, and a busy server sheds no request.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def counted(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if when is None or when(request):
                if by_address:
                    count(kind, address_of(request))
                else:
                    rate_limit(request, kind)
            return view(request, *args, **kwargs)

        return counted

    return decorate


def guesses_limited(sign_in: Callable[..., Any]) -> View:
    """An attempt counts before its password is checked, so that guesses sent at once all count."""

    @wraps(sign_in)
    def counted(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        tallies = count_attempt(request) if is_post(request) else []
        response: HttpResponse = sign_in(request, *args, **kwargs)
        if tallies and response.status_code == 302:  # the password was right
            take_back(tallies)
        return response

    return counted


def count_attempt(request: HttpRequest) -> list[str]:
    """The account's own tally comes last, so that one address cannot lock its owner out."""
    name = unicodedata.normalize("NFKC", request.POST.get("username", "").strip()[:200])  # as the form does
    address = address_of(request)
    return [count("password", f"{address} {name}"), count("sign-in", address), count("account", name)]
