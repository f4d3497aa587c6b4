import socket

import pytest

from searchui.serving import hosts


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("desk", 200),
        ("desk.local:8000", 200),
        ("desk.example.org", 200),
        ("192.0.2.7:8000", 200),
        ("[fe80::7]:8000", 200),
        ("192.0.2.8", 400),
        ("rebound.example.com", 400),
    ],
)
def test_a_server_on_every_address_answers_only_to_its_own(db, client, settings, monkeypatch, name, status):
    settings.ALLOWED_HOSTS = []
    monkeypatch.setattr(socket, "gethostname", lambda: "desk")
    monkeypatch.setattr(socket, "getfqdn", lambda: "desk.example.org")
    hosts.allow_own_names("0.0.0.0")
    for address in ("192.0.2.7", "fe80::7%eth0"):
        hosts.allow_own_address(address)
    assert client.get("/sign-in", headers={"Host": name}).status_code == status
