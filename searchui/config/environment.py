"""Reads environment variables. A slip stops the start, where it could otherwise leave the site open."""

import os
import re

from django.core.exceptions import ImproperlyConfigured

SITE = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::(\d{1,5}))?/?")
USUAL_PORTS = {"http": "80", "https": "443"}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def texts(name: str) -> list[str]:
    """Parted by commas."""
    return [part.strip() for part in text(name).split(",") if part.strip()]


def switch(name: str) -> bool:
    value = text(name).lower()
    if value in {"true", "yes", "on", "1"}:
        return True
    if value in {"false", "no", "off", "0", ""}:
        return False
    raise ImproperlyConfigured(f"{name} must be true or false.")


def number(name: str, default: float, most: int) -> float:
    try:
        value = float(text(name) or default)
    except ValueError:
        value = 0
    if not 0 < value <= most:
        raise ImproperlyConfigured(f"{name} must be a number above 0 and up to {most:,}.")
    return value


def whole_number(name: str, default: int) -> int:
    if text(name) and not text(name).isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, 0 or more.")
    return int(text(name) or default)


def site_url(name: str) -> str:
    """As a browser writes it in the Origin header, or "" if it is not set."""
    if not text(name):
        return ""
    if not (match := SITE.fullmatch(text(name).lower())):
        raise ImproperlyConfigured(f"{name} must be like https://search.example.org, without a path.")
    scheme, host, port = match.groups()
    return f"{scheme}://{host}" + (f":{port}" if port and port != USUAL_PORTS[scheme] else "")
