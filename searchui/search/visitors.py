"""What a browser remembers for its visitor: the last tab, and the key to what they own."""

import hashlib
import secrets
from datetime import timedelta
from urllib.parse import quote, unquote

from django.conf import settings
from django.http import HttpRequest, HttpResponse

TAB_COOKIE = "sheaf_tab"
OWNER_COOKIE = "sheaf_owner"


def keep(response: HttpResponse, name: str, value: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, timedelta(days=365), secure=secure, httponly=True, samesite="Lax")


def last_tab(request: HttpRequest) -> str:
    return unquote(request.COOKIES.get(TAB_COOKIE, ""))


def remember_tab(request: HttpRequest, response: HttpResponse, name: str) -> None:
    # A link from elsewhere is no pick: it must not decide where the visitor's next query goes.
    if request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin":
        keep(response, TAB_COOKIE, quote(name))


def owner_key(request: HttpRequest) -> str:
    """The visitor's key, or a new one, which is theirs once `keep` has stored it."""
    return request.COOKIES.get(OWNER_COOKIE) or secrets.token_urlsafe(32)


def owner_of(key: str) -> str:
    """The database holds only a digest of the key."""
    return hashlib.sha256(key.encode()).hexdigest()


def owns(request: HttpRequest, owner: str) -> bool:
    return secrets.compare_digest(owner, owner_of(owner_key(request)))
