"""Once run, this process can neither look up nor reach any host but itself."""

import ipaddress
import sys


def is_loopback(host):
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host in (None, "", "localhost")
    return address.is_loopback or address.is_unspecified


def refuse_other_hosts(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if not is_loopback(host.decode() if isinstance(host, bytes) else host):
        raise ConnectionRefusedError(f"Tests stay on loopback, and {host} is not.")


sys.addaudithook(refuse_other_hosts)
