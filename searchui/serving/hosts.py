"""The names that the server answers to. Any other could be a stranger's site that points at this machine."""

import ipaddress
import socket

from django.conf import settings

EVERY_ADDRESS = ("0.0.0.0", "::")


def as_in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def allow_own_names(host: str) -> None:
    """`host` is what the server listens on."""
    names = [as_in_url(host)]
    if host in EVERY_ADDRESS:
        short = socket.gethostname().partition(".")[0]
        names += [socket.gethostname(), socket.getfqdn(), short, f"{short}.local"]
    settings.ALLOWED_HOSTS += names


def allow_own_address(address: str) -> None:
    """An address on which a connection arrived is this machine's, also one that it got after the start."""
    name = as_in_url(str(ipaddress.ip_address(address.partition("%")[0])))
    if name not in settings.ALLOWED_HOSTS:
        settings.ALLOWED_HOSTS.append(name)
