"""What a browser remembers for its visitor: the last tab, and the key to what they own."""

import hashlib
import secrets
from datetime import timedelta
from urllib.parse import quote, unquote

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from searchui.config import locks
from searchui.search.models import Saved
from searchui.search.sets import locking

TAB_COOKIE = "sheaf_tab"
OWNER_COOKIE = "sheaf_owner"
COOKIE_LIFETIME = timedelta(days=365)
ACCOUNT = "account "  # starts the owner of what a signed-in user stores


def keep(response: HttpResponse, name: str, value: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, COOKIE_LIFETIME, secure=secure, httponly=True, samesite="Lax")


def last_tab(request: HttpRequest) -> str:
    return unquote(request.COOKIES.get(TAB_COOKIE, ""))


def remember_tab(request: HttpRequest, response: HttpResponse, name: str) -> None:
    # A link from elsewhere is no pick: it must not decide where the visitor's next query goes.
    if request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin":
        keep(response, TAB_COOKIE, quote(name))


def owner_key(request: HttpRequest) -> str:
    """The browser's key, or a new one, which is its own once `remember_owner` has stored it."""
    if not request.COOKIES.get(OWNER_COOKIE):
        request.COOKIES[OWNER_COOKIE] = secrets.token_urlsafe(32)
    return request.COOKIES[OWNER_COOKIE]


def remember_owner(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    keep(response, OWNER_COOKIE, owner_key(request))
    note_visit(browser_owner(request))
    return response


def note_visit(browser: str) -> None:
    """Saves last as long as the cookie that opens them. Most pages need not even read for this."""
    if cache.add(f"seen-{browser}", True, 3600):
        now = timezone.now()
        stale = Saved.objects.filter(owner=browser, seen__lt=now - timedelta(days=1))
        if stale.exists():
            with locks.scope():
                locking.saves_of(browser)
                stale.update(seen=now)


def browser_owner(request: HttpRequest) -> str:
    """The database holds only a digest of the key."""
    return hashlib.sha256(owner_key(request).encode()).hexdigest()


def account_owner(user_id: object) -> str:
    return f"{ACCOUNT}{user_id}"


def is_account(name: str) -> bool:
    return name.startswith(ACCOUNT)


def owner(request: HttpRequest) -> str:
    return account_owner(request.user.pk) if request.user.is_authenticated else browser_owner(request)


def owns(request: HttpRequest, claimed: str) -> bool:
    return secrets.compare_digest(claimed, owner(request))


def asker(request: HttpRequest, query: str) -> str:
    """Lets a browser show that a search was its own. Without its key, no two of its queries can be linked."""
    return hashlib.sha256(f"{owner_key(request)} {query}".encode()).hexdigest()
